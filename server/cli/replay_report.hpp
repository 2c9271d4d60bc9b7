#pragma once

#include "replay/audit.hpp"
#include "replay/chronicle.hpp"
#include "replay/comparison.hpp"
#include "replay/past_think.hpp"

namespace hearsay::cli {

/// Prints what `hearsay replay` found, as text or as JSON.
struct ReplayReport {
    const replay::History& history;
    bool json = false;

    void print(const replay::Audit& audit) const;
    void print(const replay::PastThink& think, Tick asked, const std::string& not_option) const;
    void print(const replay::Chronicle& chronicle, replay::Span span) const;
    void print(const replay::Comparison& comparison, replay::Span span) const;
};

}  // namespace hearsay::cli
