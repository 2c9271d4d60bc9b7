#include "rules/functions/dispatch.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

namespace hearsay::functions {
namespace {

/// A Node has room for one entity, one name and three numbers. A query's third number would be packed as a height.
constexpr bool fits_in_node(const Signature& signature, bool is_math) {
    const auto count = [&](Arg argument) { return std::ranges::count(signature.arguments(), argument); };
    if (signature.takes(Arg::place))
        return count(Arg::place) + count(Arg::terrain) == std::ssize(signature.arguments());
    const auto numbers = count(Arg::number) + count(Arg::numbers);
    const auto names = std::ssize(signature.arguments()) - numbers - count(Arg::entity);
    if (is_math) return numbers > 0 && numbers == std::ssize(signature.arguments());
    return count(Arg::entity) <= 1 && names <= 1 && numbers <= (signature.takes(Arg::position) ? 0 : 2) &&
           !signature.takes(Arg::numbers);
}

constexpr auto function_infos = make_table<first_function, Op::end>([]<Op op>(Function<op> /*function*/) {
    constexpr FunctionInfo info = Function<op>::info;
    static_assert(fits_in_node(info.signatures[0], !is_query(op)) &&
                      (info.signatures[1].usage().empty() || fits_in_node(info.signatures[1], !is_query(op))),
                  "a Node cannot hold these arguments");
    return info;
});

}  // namespace

const FunctionInfo& info_of(Op op) { return function_infos.at(raw(op) - raw(first_function)); }

bool is_costly(const Node& node) {
    const auto ask = []<class Descriptor>(Descriptor /*function*/, const Node& call) {
        if constexpr (requires { Descriptor::is_costly(call); }) return Descriptor::is_costly(call);
        return false;
    };
    return is_query(node.op) && visit_between<first_query, Op::end>(node.op, node, ask);
}

void fail_out_of_context(const Node& node) {
    throw std::logic_error(std::string(info_of(node.op).signatures[0].usage()) + " cannot be evaluated here");
}

}  // namespace hearsay::functions
