#include "model/format.hpp"
#include "sim/inspection/explain_context.hpp"

namespace hearsay {
namespace {

std::string format_stage(const Simulation& simulation, Slot slot) {
    const World& world = simulation.state().world;
    const TaskReservation& reservation = world.tasks.reservations[slot];
    const Intent& intent = world.activities[slot].intent;
    if (reservation.stage == TaskReservation::Stage::arrive)
        return "walking to its spot at " + format_position(intent.goal, world.terrain);
    if (reservation.stage == TaskReservation::Stage::prepare) return "preparing its spot";

    const size_t steps = world.rules->tasks[reservation.task].steps.size();
    std::string text =
        steps > 1 ? "step " + std::to_string(reservation.step + 1) + " of " + std::to_string(steps) + ", " : "";
    if (reservation.stage == TaskReservation::Stage::travel) text += "walking to ";
    if (intent.target != reservation.subject) {
        text += (reservation.stage == TaskReservation::Stage::travel ? "" : "at ") +
                format_entity(simulation, {intent.target, intent.target_kind}) + ", ";
    } else if (reservation.stage == TaskReservation::Stage::travel) {
        text += "its spot, ";
    }
    return text + std::to_string(static_cast<int>(100 * world.scene.bodies[slot].progress)) + "% done";
}

}  // namespace

std::string describe_task(const Simulation& simulation, Slot slot) {
    const World& world = simulation.state().world;
    const Body& body = world.scene.bodies[slot];
    if (body.task == none<TaskId>) return {};
    const TaskReservation& reservation = world.tasks.reservations[slot];
    const std::string& name = world.rules->tasks[reservation.task].name;
    if (reservation.stage != TaskReservation::Stage::item_task)
        return name + " at " +
               format_entity(simulation,
                             {reservation.subject, world.tasks.smart_objects.at(reservation.subject).kind}) +
               ": " + format_stage(simulation, slot);
    const Intent& intent = world.activities[slot].intent;
    const bool in_hand = body.holds != no_slot && world.scene.bodies[body.holds].id == reservation.subject;
    return name + " for " + format_entity(simulation, {reservation.subject, intent.target_kind}) + ": " +
           (in_hand ? "carrying it to " : "looking for it at ") + format_position(intent.goal, world.terrain);
}

}  // namespace hearsay
