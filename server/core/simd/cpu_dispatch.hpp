#pragma once

#include <type_traits>
#include <utility>

namespace hearsay {

/// Whether the chosen instruction set is AVX2. See instruction_sets.hpp.
extern bool uses_avx2;

/// Through std::invoke, GCC would learn what is called too late to inline all that lies below.
template <auto function, class First, class... Rest>
[[gnu::always_inline]] inline auto call_directly(First first, Rest... rest) {
    if constexpr (std::is_member_function_pointer_v<decltype(function)>) {
        return (first.*function)(rest...);
    } else {
        return function(first, rest...);
    }
}

template <auto function, class... Parameters>
#if defined(__x86_64__) && defined(NDEBUG)  // Builds for sanitizers are spared the time that it takes to compile.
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

/// Calls a function or a method. Where the processor has AVX2 it calls a second copy, compiled for that with all that
/// it can inline. Even code with no vectors gains from the shorter forms of instructions. The results are the same.
template <auto function, class... Arguments>
auto dispatch_avx2(Arguments&&... arguments) {
    return decltype(dispatcher_for<function>(function))::call(std::forward<Arguments>(arguments)...);
}

}  // namespace hearsay
