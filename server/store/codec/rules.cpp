#include "store/codec/inputs.hpp"

namespace hearsay::store {
namespace {

std::string sources_of(const WorldAsset& asset) {
    saved::Rules rules;
    write_rules(asset, rules);
    return rules.SerializeAsString();
}

}  // namespace

void write_rules(const WorldAsset& asset, saved::Rules& out) {
    out.set_root_path(asset.path);
    for (const auto& [path, contents] : *asset.files) {
        saved::File& file = *out.add_files();
        file.set_path(path);
        file.set_contents(contents);
    }
    out.set_has_inferred_walls(!asset.level->inferred_walls.empty());
    saved::Limits& limits = *out.mutable_limits();
    limits.set_file_bytes(asset.limits.file_bytes);
    limits.set_map_tiles(asset.limits.map_tiles);
    limits.set_include_depth(asset.limits.include_depth);
    limits.set_nesting_depth(asset.limits.nesting_depth);
    limits.set_alias_nodes(asset.limits.alias_nodes);
    limits.set_expression_length(asset.limits.expression_length);
    limits.set_entities(asset.limits.entities);
    limits.set_mind_bytes(asset.limits.mind_bytes);
}

WorldAsset read_rules(const saved::Rules& from, const WorldAsset* likely) {
    if (likely != nullptr && sources_of(*likely) == from.SerializeAsString()) return *likely;
    FileContents contents;
    for (const saved::File& file : from.files()) contents[file.path()] = file.contents();
    Limits limits;
    limits.file_bytes = from.limits().file_bytes();
    limits.map_tiles = from.limits().map_tiles();
    limits.include_depth = from.limits().include_depth();
    limits.nesting_depth = from.limits().nesting_depth();
    limits.alias_nodes = from.limits().alias_nodes();
    limits.expression_length = from.limits().expression_length();
    limits.entities = from.limits().entities();
    limits.mind_bytes = from.limits().mind_bytes();
    Files files(std::move(contents), limits);
    return load_asset(from.root_path(), files, from.has_inferred_walls() ? MapReading::full : MapReading::plain);
}

bool has_same_sources(const WorldAsset& one, const WorldAsset& other) { return sources_of(one) == sources_of(other); }

}  // namespace hearsay::store
