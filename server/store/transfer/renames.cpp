#include "store/transfer/renames.hpp"

#include <algorithm>

namespace hearsay::store {
namespace {

using SavedRenames = Messages<saved::EntityTransfer::Rename>;

template <class Id, class Row>
void write_renames_of(const Table<Id, Row>& table, SavedRenames& out) {
    for (const Row& row : table) {
        if (row.was.empty()) continue;
        saved::EntityTransfer::Rename& rename = *out.Add();
        rename.set_name(row.name);
        rename.set_was(row.was);
    }
}

/// Maps the sender's names to this zone's, where they differ.
class LocalNames {
public:
    template <class Id, class Row>
    LocalNames(const Table<Id, Row>& ours, const Messages<std::string>& theirs, const SavedRenames& their_renames) {
        for (const Row& row : ours)
            if (!row.was.empty() && std::find(theirs.begin(), theirs.end(), row.name) == theirs.end())
                names_[row.was] = row.name;
        for (const saved::EntityTransfer::Rename& rename : their_renames)
            if (ours.find(rename.name()) == none<Id> && ours.find(rename.was()) != none<Id>)
                names_.emplace(rename.name(), rename.was());
    }

    void translate(std::string& name) const {
        if (const auto found = names_.find(name); found != names_.end()) name = found->second;
    }

    void translate(Messages<std::string>& names) const {
        for (std::string& name : names) translate(name);
    }

private:
    std::map<std::string, std::string> names_;
};

}  // namespace

void write_renames(const Rulebook& rules, saved::EntityTransfer& transfer) {
    write_renames_of(rules.stats, *transfer.mutable_renamed_stats());
    write_renames_of(rules.concepts, *transfer.mutable_renamed_concepts());
    write_renames_of(rules.kinds, *transfer.mutable_renamed_kinds());
}

void take_local_names(saved::EntityTransfer& transfer, const Rulebook& rules) {
    saved::Names& names = *transfer.mutable_names();
    const LocalNames stats(rules.stats, names.stats(), transfer.renamed_stats());
    stats.translate(*names.mutable_stats());
    stats.translate(*names.mutable_visible_stats());
    for (auto& stat : *transfer.mutable_starting_stats()) stats.translate(*stat.mutable_name());

    LocalNames(rules.concepts, names.concepts(), transfer.renamed_concepts()).translate(*names.mutable_concepts());

    const LocalNames kinds(rules.kinds, names.kinds(), transfer.renamed_kinds());
    kinds.translate(*names.mutable_kinds());
    kinds.translate(*transfer.mutable_player_kind());
}

}  // namespace hearsay::store
