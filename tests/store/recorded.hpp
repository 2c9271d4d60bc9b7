#pragma once

#include <gmock/gmock.h>

#include <fstream>
#include <sstream>

#include "sim/busy_world.hpp"
#include "store/copies.hpp"
#include "store/faulty_disk.hpp"
#include "store/recorder.hpp"
#include "store/scratch_folder.hpp"

namespace hearsay::store {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::ThrowsMessage;

/// A world in a store of the test's own, which it can stop, crash and start again.
class Recorded : public testing::Test {
protected:
    Recorded() {
        options.folder = scratch / "data";
        options.snapshot_every_s = 1e6;
        options.log = [this](LogLevel, const std::string& line) {
            const std::scoped_lock lock(log_mutex_);
            log_ += line + "\n";
        };
    }
    void TearDown() override { recorder.reset(); }

    void start(const SimulationOptions& how = {}) {
        recorder = std::make_unique<Recorder>(asset_of(yaml), how, options);
    }

    /// The message that a start is refused with.
    std::string refusal_to_start(const SimulationOptions& how = {}) {
        try {
            start(how);
        } catch (const StoreError& error) {
            return error.what();
        }
        return "it started";
    }

    void stop() {
        recorder->close();
        recorder.reset();
    }

    /// Just after the journal was last committed.
    void crash() {
        recorder->make_durable();
        recorder.reset();
    }

    /// Waits for each snapshot, so that they fall on known ticks.
    void run(int ticks) {
        for (int done = 0; done < ticks; ++done) {
            step(world());
            recorder->note_tick();
            recorder->update();
            wait_until([&] { return !recorder->metrics().is_taking_snapshot; });
        }
    }

    void wait_until(const std::function<bool()>& condition) {
        const Clock::time_point deadline = Clock::now() + std::chrono::minutes(1);
        for (; !condition(); std::this_thread::sleep_for(std::chrono::microseconds(200))) {
            if (Clock::now() > deadline) throw std::runtime_error("waited in vain");
            recorder->update();
        }
    }

    Simulation& world() const { return recorder->simulation(); }
    Tick tick() const { return world().scene().tick; }

    std::string log() {
        const std::scoped_lock lock(log_mutex_);
        return log_;
    }

    Database database() const { return {database_path(options.folder), Database::Access::write}; }

    std::string file_contents() const {
        std::ostringstream bytes;
        bytes << std::ifstream(database_path(options.folder), std::ios::binary).rdbuf();
        return bytes.str();
    }

    std::vector<Tick> snapshot_ticks() const {
        std::vector<Tick> ticks;
        for (const SnapshotInfo& snapshot : StoreReader(options.folder).snapshots()) ticks.push_back(snapshot.tick);
        return ticks;
    }

    FaultyDisk disk;
    ScratchFolder scratch;
    std::string yaml = replaced(replaced(busy_world, "count: 270", "count: 27"), "count: 30", "count: 3");
    StoreOptions options;
    std::unique_ptr<Recorder> recorder;

private:
    std::mutex log_mutex_;
    std::string log_;
};

}  // namespace hearsay::store
