#include "model/wording.hpp"
#include "sim/circumstances.hpp"

namespace hearsay {
namespace {

std::string format_stage(const Simulation& simulation, Slot slot) {
    const World& world = simulation.state().world;
    const Claim& claim = world.tasks.claims[slot];
    const Intent& intent = world.activities[slot].intent;
    if (claim.stage == Claim::Stage::arrive)
        return "walking to its spot at " + format_place(intent.goal, world.terrain);
    if (claim.stage == Claim::Stage::prepare) return "preparing its spot";

    const size_t steps = world.rules->tasks[claim.task].steps.size();
    std::string text =
        steps > 1 ? "step " + std::to_string(claim.step + 1) + " of " + std::to_string(steps) + ", " : "";
    if (claim.stage == Claim::Stage::travel) text += "walking to ";
    if (intent.target != claim.subject) {
        text += (claim.stage == Claim::Stage::travel ? "" : "at ") +
                format_entity(simulation, {intent.target, intent.target_kind}) + ", ";
    } else if (claim.stage == Claim::Stage::travel) {
        text += "its spot, ";
    }
    return text + std::to_string(static_cast<int>(100 * world.scene.bodies[slot].progress)) + "% done";
}

}  // namespace

std::string describe_task(const Simulation& simulation, Slot slot) {
    const World& world = simulation.state().world;
    const Body& body = world.scene.bodies[slot];
    if (body.task == none<TaskId>) return {};
    const Claim& claim = world.tasks.claims[slot];
    const std::string& name = world.rules->tasks[claim.task].name;
    if (claim.stage != Claim::Stage::errand)
        return name + " at " + format_entity(simulation, {claim.subject, world.tasks.sites.at(claim.subject).kind}) +
               ": " + format_stage(simulation, slot);
    const Intent& intent = world.activities[slot].intent;
    const bool in_hand = body.holds != no_slot && world.scene.bodies[body.holds].id == claim.subject;
    return name + " for " + format_entity(simulation, {claim.subject, intent.target_kind}) + ": " +
           (in_hand ? "carrying it to " : "looking for it at ") + format_place(intent.goal, world.terrain);
}

}  // namespace hearsay
