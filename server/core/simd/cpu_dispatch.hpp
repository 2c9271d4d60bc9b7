#pragma once

#include <type_traits>
#include <utility>

namespace hearsay {

/// Whether the chosen instruction set is AVX2. See instruction_sets.hpp.
extern bool uses_avx2;

/// Avoids std::invoke, through which GCC resolves the callee too late to inline everything below it.
template <auto function, class First, class... Rest>
[[gnu::always_inline]] inline auto call_directly(First first, Rest... rest) {
    if constexpr (std::is_member_function_pointer_v<decltype(function)>) {
        return (first.*function)(rest...);
    } else {
        return function(first, rest...);
    }
}

template <auto function, class... Parameters>
#if defined(__x86_64__) && defined(NDEBUG)  // Sanitizer builds skip this, to compile faster.
[[gnu::target("avx2,bmi,bmi2"), gnu::flatten, gnu::noinline]]
#endif
auto call_with_avx2(Parameters... arguments) {
    return call_directly<function, Parameters...>(arguments...);
}

template <auto function, class... Parameters>
[[gnu::noinline]] auto call_without_avx2(Parameters... arguments) {
    return call_directly<function, Parameters...>(arguments...);
}

template <auto function, class... Parameters>
struct Avx2Dispatcher {
    static auto call(Parameters... arguments) {
        return uses_avx2 ? call_with_avx2<function, Parameters...>(arguments...)
                         : call_without_avx2<function, Parameters...>(arguments...);
    }
};

template <auto function, class Result, class... Parameters>
Avx2Dispatcher<function, Parameters...> dispatcher_for(Result (*)(Parameters...));
template <auto function, class Result, class Owner, class... Parameters>
Avx2Dispatcher<function, Owner&, Parameters...> dispatcher_for(Result (Owner::*)(Parameters...));
template <auto function, class Result, class Owner, class... Parameters>
Avx2Dispatcher<function, const Owner&, Parameters...> dispatcher_for(Result (Owner::*)(Parameters...) const);

/// Runtime CPU dispatch: calls a function or method, or on an AVX2 processor a copy of it compiled for AVX2 with its
/// callees inlined. Even scalar code gains from the shorter instructions. The results are identical.
template <auto function, class... Arguments>
auto dispatch_avx2(Arguments&&... arguments) {
    return decltype(dispatcher_for<function>(function))::call(std::forward<Arguments>(arguments)...);
}

}  // namespace hearsay
