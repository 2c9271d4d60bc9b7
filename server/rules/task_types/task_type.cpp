#include "rules/task_types/task_type.hpp"

#include <map>

namespace hearsay {
namespace {

/// Filled before `main` begins, and only read from then on.
std::map<std::string_view, TaskType>& task_types() {
    static std::map<std::string_view, TaskType> task_types_by_name;
    return task_types_by_name;
}

}  // namespace

TaskTypeRegistration::TaskTypeRegistration(const TaskType& type) { task_types().emplace(type.name, type); }

std::vector<std::string> task_type_names() {
    std::vector<std::string> names;
    for (const auto& [name, type] : task_types()) names.emplace_back(name);
    return names;
}

const TaskType& task_type(std::string_view name) { return task_types().at(name); }

}  // namespace hearsay
