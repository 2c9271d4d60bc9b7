// The sizes and the inputs here are part of the net file's format: a change to them needs a new version.
#include "steering/nets.hpp"

#include <algorithm>

#include "core/math/hasher.hpp"

namespace hearsay {
namespace {

constexpr size_t skill_units = 32, arbiter_units = 8;
constexpr size_t arbiter_inputs = 4 * 3 + 1, arbiter_outputs = 2 * all_skills.size();
constexpr float heaviest = 4;

/// Encodes a distance on two scales, each 0 if nothing is there: a coarse one over the range, a fine one up close.
Vec2 nearness_of(float distance_m, float range_m) {
    const float share = distance_m / range_m;
    return {std::max(2.2F - 2 * share, 0.F), std::max(3 - 8 * share, 0.F)};
}

std::span<const float> sectors_for(Skill skill, const RayInputs& ray_inputs, std::vector<float>& room) {
    if (skill != Skill::avoid) return skill == Skill::seek ? ray_inputs.food : ray_inputs.predators;
    room.resize(ray_inputs.kin.size());
    for (size_t sector = 0; sector < room.size(); ++sector)
        room[sector] = std::min(ray_inputs.kin[sector], ray_inputs.obstacles[sector]);
    return room;
}

/// A fan has an even number of sectors. Two running minima halve the dependency chain.
float min_of(std::span<const float> sectors) {
    Vec2 minimum{infinity, infinity};
    for (size_t at = 0; at < sectors.size(); at += 2)
        minimum = {std::min(minimum.x, sectors[at]), std::min(minimum.y, sectors[at + 1])};
    return std::min(minimum.x, minimum.y);
}

float within_one(float value) { return std::clamp(value, -1.F, 1.F); }

}  // namespace

SteeringNets::SteeringNets(const Rays& ray_settings)
    : rays(ray_settings), arbiter(arbiter_inputs, arbiter_units, arbiter_outputs) {
    skills.fill(Mlp(RayFan(ray_settings).size() + 2, skill_units, 2));
}

uint64_t digest_of(const SteeringNets& nets) {
    Hasher hasher;
    for (const Mlp& net : nets.skills)
        for (const float weight : net.weights) hasher.add(weight);
    for (const float weight : nets.arbiter.weights) hasher.add(weight);
    return hasher.value();
}

void encode_for_skill(std::span<const float> sectors, float range_m, size_t lane, std::span<Batched> inputs) {
    const float nearest_m = min_of(sectors);
    // Contrast enhancement: a sector fades to 0 at a tenth of the range behind the nearest.
    const float from_m = std::min(nearest_m, range_m);
    const float fade = 10 / range_m;
    for (size_t sector = 0; sector < sectors.size(); ++sector)
        inputs[sector][lane] = std::max(1 - (sectors[sector] - from_m) * fade, 0.F);
    const Vec2 nearness = nearness_of(nearest_m, range_m);
    inputs[sectors.size()][lane] = nearness.x;
    inputs[sectors.size() + 1][lane] = nearness.y;
}

NetPolicy::NetPolicy(SteeringNets nets) : nets_(std::move(nets)), directions_(RayFan(nets_.rays).directions()) {}

void NetPolicy::answer(std::span<const RayInputs> ray_inputs, std::span<SteeringOutput> steering_outputs,
                       SteeringScratch& scratch) const {
    for (size_t first = 0; first < ray_inputs.size(); first += batch_size) {
        const size_t count = std::min(batch_size, ray_inputs.size() - first);
        answer_batch(ray_inputs.subspan(first, count), steering_outputs.subspan(first, count), scratch);
    }
}

/// For each ray channel: how near the nearest hit is, and how directly ahead. The encoding is symmetric, so what the
/// arbiter learns on one side holds on the other.
void NetPolicy::encode_for_arbiter(const RayInputs& ray_inputs, size_t lane, std::span<Batched> inputs) const {
    size_t next = 0;
    for (const std::span<const float> sectors :
         {ray_inputs.food, ray_inputs.kin, ray_inputs.predators, ray_inputs.obstacles}) {
        const float nearest_m = min_of(sectors);
        Float4 aheads = splat(-1);
        for (size_t sector = 0; sector < sectors.size(); sector += 2) {
            const Float4 pair = float4_of(directions_[sector], directions_[sector + 1]);
            const Float4 distances{sectors[sector], sectors[sector], sectors[sector + 1], sectors[sector + 1]};
            aheads = max(aheads, distances == nearest_m ? pair : splat(-1));
        }
        const float ahead = std::max(float{aheads[0]}, float{aheads[2]});
        const Vec2 nearness = nearness_of(nearest_m, nets_.rays.range_m);
        for (const float value : {nearness.x, nearness.y, nearest_m < infinity ? ahead : 0})
            inputs[next++][lane] = value;
    }
    inputs[next][lane] = 2 * ray_inputs.speed - 1;
}

void NetPolicy::answer_batch(std::span<const RayInputs> ray_inputs, std::span<SteeringOutput> steering_outputs,
                             SteeringScratch& scratch) const {
    std::vector<Batched>& inputs = scratch.net_inputs;
    inputs.assign(std::max(nets_.skills[0].inputs, arbiter_inputs), {});
    std::array<Batched, skill_units> hidden;
    std::array<Batched, arbiter_outputs> skill_outputs;
    std::array<Batched, arbiter_outputs> weights;

    for (const Skill skill : all_skills) {
        for (size_t lane = 0; lane < ray_inputs.size(); ++lane)
            encode_for_skill(sectors_for(skill, ray_inputs[lane], scratch.merged_sectors), nets_.rays.range_m, lane,
                             inputs);
        run_mlp(nets_.skills[raw(skill)], inputs, hidden, std::span(skill_outputs).subspan(size_t{2} * raw(skill)));
    }
    for (size_t lane = 0; lane < ray_inputs.size(); ++lane) encode_for_arbiter(ray_inputs[lane], lane, inputs);
    run_mlp(nets_.arbiter, inputs, hidden, weights);

    for (size_t lane = 0; lane < ray_inputs.size(); ++lane) {
        std::array<float, 2> sums{};
        for (size_t part = 0; part < arbiter_outputs; ++part)
            sums[part % 2] +=
                within_one(skill_outputs[part][lane]) * std::clamp(1 + 2 * weights[part][lane], 0.F, heaviest);
        steering_outputs[lane] = {within_one(sums[0]), within_one(sums[1])};
    }
}

}  // namespace hearsay
