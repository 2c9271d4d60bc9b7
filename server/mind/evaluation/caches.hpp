#pragma once

#include <algorithm>
#include <vector>

#include "core/fields/fields.hpp"
#include "memory/trails.hpp"
#include "rules/names.hpp"

namespace hearsay {

/// A mind's cached consideration inputs and criterion results, where the rules give a `cache` time.
class Caches {
public:
    struct InputKey {
        OptionId option{};
        uint16_t consideration = 0;
        EntityId target = invalid_entity;

        auto operator<=>(const InputKey&) const = default;

        HEARSAY_FIELDS(as_required(option), consideration, target)
    };

    struct Input {
        InputKey key;
        float value = 0;
        Tick until = 0;

        HEARSAY_FIELDS(key, value, as_tick(until))
    };

    /// Those that met a criterion, and where they were believed to be, by rising id.
    struct List {
        LabelId criterion{};
        Tick until = 0;
        std::vector<Observation> members;

        bool has(EntityId id) const { return std::ranges::binary_search(members, id, {}, &Observation::id); }

        HEARSAY_FIELDS(as_required(criterion), as_tick(until), members)
    };

    const float* input(const InputKey& key, Tick now) const {
        const auto found = std::ranges::lower_bound(inputs_, key, {}, &Input::key);
        return found != inputs_.end() && found->key == key && now < found->until ? &found->value : nullptr;
    }

    const List* list(LabelId criterion, Tick now) const {
        const auto found = std::ranges::find(lists_, criterion, &List::criterion);
        return found != lists_.end() && now < found->until ? &*found : nullptr;
    }

    // Call these after `expire`, and only for what the cache lacks.
    void keep(const InputKey& key, float value, Tick until) {
        inputs_.insert(std::ranges::lower_bound(inputs_, key, {}, &Input::key), {key, value, until});
    }
    const List& keep(List list) { return lists_.emplace_back(std::move(list)); }

    bool empty() const { return inputs_.empty() && lists_.empty(); }

    void expire(Tick now) {
        std::erase_if(inputs_, [&](const Input& kept) { return kept.until <= now; });
        std::erase_if(lists_, [&](const List& kept) { return kept.until <= now; });
    }

    const std::vector<Input>& inputs() const { return inputs_; }
    const std::vector<List>& lists() const { return lists_; }

    /// After a remap, which may have changed the order of the options.
    void sort() { std::ranges::sort(inputs_, {}, &Input::key); }

    HEARSAY_FIELDS(inputs_, lists_)

private:
    std::vector<Input> inputs_;
    std::vector<List> lists_;
};

}  // namespace hearsay
