"""`hearsay replay`, on one history with a player, a host, a reload and a crash in it."""

import shutil
import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

from program import ProgramTest
from replayed import RELOADED_YARD, YARD, record_history, rewrite_journal, run_sql
from served import Server, wait_for
from stock_client import StockClient, wire

RECORDED = tempfile.TemporaryDirectory()
past = None


def setUpModule():
    global past
    past = record_history(Path(RECORDED.name))


def tearDownModule():
    RECORDED.cleanup()


class ReplayTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.data = shutil.copytree(Path(RECORDED.name) / "data", self.folder / "data")

    def replay(self, *flags, **options):
        return self.json("replay", "data", "--threads", 1, *flags, **options)

    def refusal(self, *flags, status=1, **variables):
        return self.hearsay("replay", "data", *flags, status=status, **variables).stderr

    def death_of_alice(self):
        return next(event for event in self.replay("--events", "alice")["events"] if event["what"] == "died")


class Checking(ReplayTest):
    def test_the_whole_history_replays_to_the_world_that_was_saved_and_is_left_untouched(self):
        before = (self.data / "world.db").read_bytes()
        report = self.json("replay", "data", "--threads", 2)
        self.assertEqual((self.data / "world.db").read_bytes(), before)
        self.assertEqual((report["ok"], report["reloads"], report["hashes_checked"]), (True, 1, past.end // 20))
        self.assertEqual(report["replayed"], report["kept"])
        self.assertEqual((report["kept"]["from"]["tick"], report["kept"]["to"]["tick"]), (0, past.end))
        self.assertEqual(report["snapshots_checked"], len(run_sql(self.data, "SELECT id FROM snapshots")) - 1)
        resumed = self.json("run", self.write("yard.yaml", RELOADED_YARD), "--ticks", 0, "--data", "data")
        self.assertEqual(report["state_hash"], resumed["state_hash"])

    def test_a_stretch_ends_as_a_plain_run_of_that_length_does(self):
        self.hearsay("run", "village", "--ticks", 200, "--data", "village", "--snapshot-every", "2s")
        report = self.json("replay", "village", "--from", 130, "--to", "7.5s")
        self.assertEqual(report["replayed"]["to"]["tick"], 150)
        self.assertEqual(report["state_hash"], self.json("run", "village", "--ticks", 150)["state_hash"])

    def test_it_works_beside_a_live_server(self):
        self.write("yard.yaml", RELOADED_YARD)
        server = self.enterContext(Server("yard.yaml", "--data", "data", cwd=self.folder))
        with StockClient(server.listen, "host") as host:
            host.call(pause={"paused": False})
            wait_for(lambda: self.replay()["replayed"]["to"]["tick"] > past.end + 20, "the history to grow")
            self.assertEqual(server.stop(), 0)

    def test_a_command_that_was_tampered_with_is_caught_at_the_next_hash(self):
        def move_the_hen(batch):
            for entry in batch.entries:
                if entry.new_id == past.hen:
                    entry.command.spawn.at.x += 1

        rewrite_journal(self.data, move_the_hen)
        report = self.replay(status=1)
        self.assertFalse(report["ok"])
        self.assertLessEqual(report["last_agreed"], past.hen_spawned)
        self.assertIn(report["first_mismatch"], range(past.hen_spawned + 1, past.hen_spawned + 21))
        self.assertIn(f"at tick {report['first_mismatch']} the replay differs",
                      self.hearsay("replay", "data", status=1).stdout)
        self.assertTrue(self.replay("--to", past.hen_spawned)["ok"])
        self.assertIn("not what happened", self.refusal("--events", "alice"))

    def test_tampering_is_caught_by_a_snapshot_when_the_hashes_were_taken_out_too(self):
        def forge(batch):
            kept = [entry for entry in batch.entries if not entry.check_hash and not entry.command.HasField("order")]
            batch.CopyFrom(type(batch)(number=batch.number, tick=batch.tick, entries=kept,
                                       simulation_version=batch.simulation_version))

        rewrite_journal(self.data, forge)
        self.assertRegex(self.replay(status=1)["fault"], r"differs from snapshot \d")

    def test_damage_and_gaps_are_named(self):
        run_sql(self.data, "UPDATE parts SET data = x'00' WHERE snapshot = (SELECT max(id) FROM snapshots)")
        self.assertRegex(self.replay(status=1)["fault"], rf"snapshot \d+ \(tick {past.end}\) is damaged")
        self.assertEqual(self.replay("--why", past.hen, "--at", "end")["agent"]["id"], past.hen)
        run_sql(self.data, "DELETE FROM journal WHERE batch = 3")
        self.assertIn("batch 3 of the journal is missing", self.replay(status=1)["fault"])

    def test_a_history_from_another_version_is_not_passed_as_checked(self):
        rewrite_journal(self.data, lambda batch: setattr(batch, "simulation_version", 999))
        self.assertIn("version 999 of the simulation", self.replay(status=1)["fault"])

    def test_bad_usage_says_what_is_wrong(self):
        for flags, message in [(["--why", "bram"], "--why and --at go together"),
                               (["--not", "punish"], "--not goes with --why"),
                               (["--serve", "--events", "bram"], "only one of"),
                               (["--from", 9, "--to", 3], "after --to")]:
            self.assertIn(message, self.refusal(*flags, status=2))
        self.assertIn("has no saved world", self.hearsay("replay", "nowhere", status=1).stderr)


class Times(ReplayTest):
    START = datetime(2024, 2, 28, 22, tzinfo=UTC)

    def setUp(self):
        super().setUp()
        run_sql(self.data, "UPDATE journal SET wall_ms = ? + tick * 60000", int(self.START.timestamp() * 1000))

    def tick_of(self, time):
        return self.replay("--to", time, TZ="CET-1")["replayed"]["to"]["tick"]

    def test_world_time_is_read_in_each_form(self):
        for time, tick in [("60", 60), ("Tick 60", 60), ("3s", 60), (" 3.05 s", 61), ("0min 2500ms", 50),
                           ("day 1 12:03", 60), ("DAY 1, 12:03:30", 70), ("start", 0), ("end", past.end)]:
            self.assertEqual(self.tick_of(time), tick, time)

    def test_wall_clock_time_is_read_in_each_form(self):
        utc = self.START + timedelta(minutes=past.reload)
        local = utc + timedelta(hours=1)
        for time in (f"{local:%F %R}", f"{local:%FT%T}.000+01:00", f"{local:%F %R} +0100", f"{local:%R}",
                     f"{utc:%FT%R}Z", f"{utc - timedelta(hours=5):%F %R}-05:00"):
            self.assertEqual(self.tick_of(time), past.reload, time)
        self.assertEqual(self.replay(TZ="CET-1")["kept"]["from"]["wall_clock"], "2024-02-28T23:00:00+01:00")
        self.assertEqual(self.replay(TZ="NST3:30")["kept"]["from"]["wall_clock"], "2024-02-28T18:30:00-03:30")

    def test_a_time_outside_what_is_kept_is_refused_with_the_span(self):
        for time, side in [(past.end + 1, "after"), ("1,000,000", "after"), ("9" * 400, "after"), ("1h", "after"),
                           ("day 1 11:00", "before"), ("2024-02-28 21:59Z", "before"), ("yesterday 21:30", "after"),
                           ("10min ago", "after"), ("1000000h ago", "before")]:
            self.assertRegex(self.refusal("--why", "bram", "--at", time, TZ="UTC"),
                             rf"is {side} what is kept, which is tick 0 \(0 s, day 1 12:00, 2024-02-28 22:00:00\) to "
                             rf"tick {past.end} ")

    def test_what_is_no_time_is_refused_with_the_forms(self):
        for time in ("", "last night", "3.5", "1,20", "25:00", "2023-02-29 10:00", "2024-02-28", "5s and", "ago"):
            self.assertIn("expected a tick", self.refusal("--from", time, status=2), time)


class Asking(ReplayTest):
    def test_a_player_finds_their_death_and_why_the_guard_did_it(self):
        events = self.replay("--events", "alice")["events"]
        self.assertEqual([event["what"] for event in events][:6],
                         ["join", "order", "steal", "strike", "strike", "died"])
        death = self.death_of_alice()
        self.assertEqual(death["actor"], {"id": past.bram, "kind": "guard", "name": "bram"})
        for name in ("bram", past.bram):
            text = self.replay("--why", name, "--at", death["tick"])["text"]
            self.assertRegex(text, r"bram \(guard \d+\) at .*: strike alice")
            self.assertRegex(text, r"remembers thief .*\n *saw it")
        self.assertIn(f"try --why {past.bram} --at {death['tick']}", self.refusal("--why", "alice", "--at", "end"))

    def test_the_list_keeps_to_its_stretch_and_its_length(self):
        events = self.replay("--events", "bram")["events"]
        self.assertEqual([(event["tick"], event["what"]) for event in events[-2:]],
                         [(past.bram_died, "set_stats"), (past.bram_died, "died")])
        self.assertEqual(self.replay("--events", "bram", "--from", past.reload)["events"], events[-2:])
        short = self.replay("--events", "bram", "--last", 1)
        self.assertEqual((short["events"], short["left_out"]), (events[-1:], len(events) - 1))

    def test_the_think_is_the_one_that_why_gives_for_the_same_run(self):
        self.hearsay("run", "village", "--ticks", 720, "--data", "village", "--snapshot-every", "5s")
        for time, flags in (("35s", []), ("20s", []), ("35s", ["--not", "stand_guard"])):
            self.assertEqual(self.json("replay", "village", "--why", "bram", "--at", time, *flags)["text"],
                             self.json("why", "bram", "--world", "village", "--at", time, *flags)["text"])

    def test_before_the_theft_it_says_what_kept_the_guard_from_striking(self):
        text = self.replay("--why", "bram", "--at", past.calm - 1, "--not", "punish")["text"]
        self.assertIn("guard_life.punish was kept out: no target", text)

    def test_the_dead_are_explained_by_their_last_think(self):
        for name in ("bram", past.bram):
            answer = self.replay("--why", name, "--at", "end")
            self.assertEqual((answer["agent"]["name"], answer["ended_at"]["tick"]), ("bram", past.bram_died))
            self.assertIn(answer["thought_at"]["tick"], range(past.bram_died - 10, past.bram_died))

    def test_what_cannot_be_explained_says_why(self):
        for entity, time, message in [("Bram", "end", "did you mean 'bram'"), ("chest", 5, "has no mind to read"),
                                      (past.hen, 5, "no entity has had"), (past.statue, "end", "has no think")]:
            self.assertIn(message, self.refusal("--why", entity, "--at", time))
        self.assertIn("did you mean 'alice'", self.refusal("--events", "alise"))
        self.assertIn("did you mean 'punish'", self.refusal("--why", "bram", "--at", 9, "--not", "punsh"))


class EditedRules(ReplayTest):
    def compare(self, rules, *flags):
        return self.replay("--rules", self.write("edited.yaml", rules), *flags)

    def test_the_same_rules_make_no_difference(self):
        for rules, flags in ((YARD, ["--to", past.reload]), (RELOADED_YARD, ["--from", past.reload])):
            report = self.compare(rules, *flags)
            self.assertEqual((report["differs"], report["changes"], report["totals"]), (False, [], {}))
        self.assertIn("No difference", self.hearsay("replay", "data", "--rules", "edited.yaml", *flags).stdout)

    def test_an_edit_that_nobody_meets_makes_none_either(self):
        report = self.compare(YARD.replace("concepts: {", "concepts: {idler: {}, "), "--from", 7, "--to", past.reload)
        self.assertEqual((report["differs"], report["changes"]), (False, ["added concept idler"]))

    def test_a_lenient_guard_is_the_first_difference_and_the_thief_lives(self):
        report = self.compare(YARD.replace("weight: 2", "weight: 0.5"), "--to", past.reload)
        decision = report["first_decision"]
        self.assertEqual(decision["agent"]["name"], "bram")
        self.assertIn(decision["at"]["tick"], range(past.theft, past.theft + 10))
        self.assertEqual((decision["recorded"]["action"], decision["edited"]["action"]), ("strike", "idle"))
        self.assertIn("it lost to stand_guard", decision["edited"]["text"])
        self.assertEqual(report["totals"]["actions"]["strike"], {"recorded": 2, "edited": 0})
        self.assertEqual(report["totals"]["deaths"], {"hero": {"recorded": 1, "edited": 0}})

    def test_inputs_that_no_longer_apply_are_counted(self):
        report = self.compare(YARD.replace("  statue: {}\n", ""), "--to", past.reload)
        self.assertEqual([(one["command"], one["count"]) for one in report["inputs_refused"]],
                         [("spawn", 1), ("remove", 1)])
        self.assertIn("statue", report["inputs_refused"][0]["reason"])

    def test_commands_follow_what_a_host_made_though_it_has_another_id(self):
        report = self.compare(YARD + "  - {kind: chest, count: 9, area: [1, 10, 12, 11]}\n", "--to", past.reload)
        self.assertEqual(report["totals"]["population"], {"chest": {"recorded": 1, "edited": 10}})
        self.assertEqual(report["inputs_refused"], [])

    def test_the_edited_world_passes_over_reloads_and_says_so(self):
        report = self.compare(YARD)
        self.assertEqual((report["reloads_passed_over"], report["bodies_differ_at"]), ([past.reload], past.reload))

    def test_rules_that_the_world_cannot_take_are_refused(self):
        self.write("edited.yaml", YARD + "tick_rate: 10\n")
        self.assertIn("tick_rate cannot change", self.refusal("--rules", "edited.yaml"))


class Serving(ReplayTest):
    def setUp(self):
        super().setUp()
        self.server = self.enterContext(Server("data", "--serve", "--threads", 1, verb="replay", cwd=self.folder))
        self.host = self.enterContext(StockClient(self.server.listen, "host"))
        self.host.call(watch={"area": {"low": {}, "high": {"x": 24, "y": 12}}})

    def seek(self, tick):
        self.assertEqual(self.host.call(seek={"tick": tick}).message, "")
        self.assertEqual(self.host.tick, tick)
        return {entity.id: (entity.x, entity.y) for entity in self.host.view.values()}

    def test_seeking_either_way_shows_the_same_picture(self):
        ticks = [5, past.theft + 6, past.reload + 1, past.end]
        onward = [self.seek(tick) for tick in ticks]
        self.assertEqual([self.seek(tick) for tick in reversed(ticks)], onward[::-1])
        self.assertEqual([past.bram in picture for picture in onward], [True, True, True, False])
        self.assertIn(f"ticks 0 to {past.end}", self.host.call(seek={"tick": past.end + 1}).message)

    def test_it_steps_and_plays_through_the_reload_and_pauses_at_the_end(self):
        self.seek(past.reload - 1)
        self.host.call(step={"ticks": 3})
        self.host.ask(checksum={})
        while not (update := self.host.next("update")).HasField("checksum"):
            pass
        self.assertEqual((update.tick, update.checksum), (past.reload + 2, self.host.checksum()))
        self.seek(past.end - 5)
        self.host.call(pause={"paused": False})
        wait_for(lambda: self.host.call(get_status={}).status.paused, "the end")
        status = self.host.call(get_status={}).status
        self.assertEqual((status.tick, status.replay.last_tick, status.replay.warning), (past.end, past.end, ""))

    def test_a_watched_mind_is_followed_back_in_time(self):
        tick = self.death_of_alice()["tick"]
        self.seek(past.reload)
        self.host.call(watch_mind={"agent": past.bram})
        self.seek(tick)
        self.assertEqual(self.host.next("mind").explanation.action, "strike")
        self.assertEqual(self.host.call(why={"entity": "bram"}).because.text,
                         self.replay("--why", "bram", "--at", tick - 1)["text"])

    def test_nobody_can_change_the_past(self):
        allowed = {"ping", "checksum", "watch", "find", "get_names", "why", "watch_mind", "get_holders", "get_status",
                   "pause", "step", "seek"}
        calls = wire.ClientMessage().request.DESCRIPTOR.oneofs_by_name["call"].fields
        for name in {call.name for call in calls} - allowed:
            self.assertIn("the past cannot be changed", self.host.call(**{name: {}}).message, name)
        with StockClient(self.server.listen, "player", name="bob") as bob:
            self.assertIn("nobody can join", bob.next("disconnect").message)
        with StockClient(self.server.listen, "spectator") as spectator:
            self.assertIn("for hosts", spectator.call(seek={"tick": 3}).message)
        self.assertEqual(self.server.stop(), 0)

    def test_a_live_world_cannot_seek(self):
        with Server("village") as live, StockClient(live.listen, "host") as host:
            self.assertIn("only a replay can seek", host.call(seek={"tick": 0}).message)
