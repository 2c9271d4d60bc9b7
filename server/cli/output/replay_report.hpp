#pragma once

#include "replay/comparison.hpp"
#include "replay/entity_event_log.hpp"
#include "replay/past_think.hpp"
#include "replay/verify.hpp"

namespace hearsay::cli {

/// Prints what `hearsay replay` found, as text or as JSON.
struct ReplayReport {
    const replay::History& history;
    bool json = false;

    void print(const replay::VerifyResult& verify_result) const;
    void print(const replay::PastThink& think, Tick asked, const std::string& not_option) const;
    void print(const replay::EntityEventLog& event_log, replay::Span span) const;
    void print(const replay::Comparison& comparison, replay::Span span) const;
};

}  // namespace hearsay::cli
