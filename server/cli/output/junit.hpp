#pragma once

#include <ostream>
#include <span>
#include <string>
#include <vector>

namespace hearsay::cli {

struct TestResult {
    std::string file;
    double seconds = 0;
    std::vector<std::string> failures;
};

/// Writes a JUnit XML report, for CI systems.
void write_junit(std::ostream& out, std::span<const TestResult> results);

}  // namespace hearsay::cli
