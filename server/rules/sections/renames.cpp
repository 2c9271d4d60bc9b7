#include "rules/former_names.hpp"
#include "rules/sections/sections.hpp"

namespace hearsay::loading {
namespace {

template <class Id, class Row>
void read_renames_of(const std::string& what, Table<Id, Row>& table, const WorldFiles& world) {
    for (const Definition& entry : world.definitions(what + "s")) {
        const Value was = entry.value.peek("was");
        if (!was || !check_name(was)) continue;
        const std::string& name = was.node().text;
        const Id other = find_by_any_name(table, name);
        if (other == none<Id>) {
            table[table.find(entry.name())].was = name;
        } else if (name == entry.name()) {
            was.error("'was' must be the name that this " + what + " had before, not its own");
        } else if (table[other].name == name) {
            // A `was` may stay in the files, so renamed values could not be told from those not yet renamed.
            was.error(in_quotes(name) + " is still a " + what + "; to swap or reuse a name, rename in two steps");
        } else {
            was.error("the " + what + " " + in_quotes(table[other].name) + " also was " + in_quotes(name) +
                      "; only one can take its place");
        }
    }
}

}  // namespace

void read_renames(const WorldFiles& world, RulesBuilder& builder) {
    read_renames_of("stat", builder.rules.stats, world);
    read_renames_of("concept", builder.rules.concepts, world);
    read_renames_of("kind", builder.rules.kinds, world);
}

}  // namespace hearsay::loading
