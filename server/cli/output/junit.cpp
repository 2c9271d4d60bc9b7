#include "cli/output/junit.hpp"

#include <algorithm>
#include <pugixml.hpp>
#include <sstream>

#include "core/text/user_text.hpp"

namespace hearsay::cli {
namespace {

/// XML cannot hold control characters or broken UTF-8, even as references.
std::string as_xml_lines(const std::vector<std::string>& failures) {
    std::string text;
    for (const std::string& failure : failures) {
        std::istringstream lines(failure);
        for (std::string line; std::getline(lines, line);) text += escaped(line) + '\n';
    }
    return text;
}

}  // namespace

void write_junit(std::ostream& out, std::span<const TestResult> results) {
    pugi::xml_document document;
    pugi::xml_node suite = document.append_child("testsuites").append_child("testsuite");
    suite.append_attribute("name") = "scenarios";
    suite.append_attribute("tests") = results.size();
    suite.append_attribute("failures") =
        std::ranges::count_if(results, [](const TestResult& result) { return !result.failures.empty(); });
    for (const TestResult& result : results) {
        pugi::xml_node test = suite.append_child("testcase");
        test.append_attribute("classname") = "scenarios";
        test.append_attribute("name") = escaped(result.file).c_str();
        test.append_attribute("time") = std::to_string(result.seconds).c_str();
        if (result.failures.empty()) continue;
        const std::string text = as_xml_lines(result.failures);
        pugi::xml_node failure = test.append_child("failure");
        failure.append_attribute("message") = text.substr(0, text.find('\n')).c_str();
        failure.text() = text.c_str();
    }
    document.save(out, "  ");
}

}  // namespace hearsay::cli
