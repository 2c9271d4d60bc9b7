#include "store/saved_level.hpp"

#include <filesystem>
#include <ranges>

#include "sim/sim_state.hpp"
#include "space/mesh/mesh_terrain.hpp"
#include "store/errors.hpp"
#include "store/store_reader.hpp"

namespace hearsay::store {
namespace {

bool is_on_saved_mesh(const WorldAsset& asset, const std::string& folder) {
    const MeshTerrain* const mesh = asset.level->terrain.mesh();
    if (mesh == nullptr) return false;
    const StoreReader reader(folder);
    const std::vector<SnapshotInfo> snapshots = reader.snapshots();
    for (const SnapshotInfo& snapshot : std::views::reverse(snapshots)) {
        try {
            const std::unique_ptr<Simulation> restored =
                reader.restore(snapshot, std::make_shared<const Runtime>(), &asset);
            const MeshTerrain* const saved_mesh = restored->state().asset.level->terrain.mesh();
            return saved_mesh != nullptr && saved_mesh->digest() == mesh->digest();
        } catch (const CorruptionError&) {
            continue;  // Recovery reports it.
        }
    }
    return false;
}

}  // namespace

WorldAsset load_asset_to_resume(const std::string& path, Files& files, const std::string& folder) {
    try {
        return load_asset(path, files);
    } catch (const InputError& refusal) {
        std::error_code unreadable;
        if (folder.empty() || !std::filesystem::exists(database_path(folder), unreadable)) throw;
        WorldAsset asset = load_asset(path, files, MapReading::plain);
        if (!is_on_saved_mesh(asset, folder)) throw;
        for (Diagnostic warning : refusal.diagnostics()) {
            warning.severity = Severity::warning;
            asset.warnings.push_back(std::move(warning));
        }
        return asset;
    }
}

}  // namespace hearsay::store
