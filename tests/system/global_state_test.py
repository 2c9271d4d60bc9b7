"""The lint that keeps mutable globals out of the simulation."""

import sys
import unittest

from program import ROOT

sys.path.insert(0, str(ROOT / "scripts"))
from global_state import mutable_globals  # noqa: E402


class GlobalState(unittest.TestCase):
    def test_each_form_of_mutable_global_is_found(self):
        for source in ["int count;", "constinit Pool pool;", "std::map<int, std::vector<int>> cache = {};",
                       "extern bool flag;", "const char* name = nullptr;", "inline std::atomic<int> next{0};",
                       "void f() {\n    static std::vector<int> room;\n}", "    thread_local const Search search;",
                       "struct A {\n    static inline int made = 0;\n};", "char bytes[64];"]:
            self.assertEqual(len(list(mutable_globals(source))), 1, source)

    def test_constants_functions_and_locals_pass(self):
        for source in ["constexpr int most = 1;", "const std::string rule = {};", "struct World;", "using A = B;",
                       "int f(int a);", "void f() {\n    int count = 0;\n    static const Names names{};\n}",
                       "// thread_local", "const char* const name = nullptr;", "bool operator==(A a, A b);",
                       "A& A::operator=(A&& other) noexcept = default;"]:
            self.assertEqual(list(mutable_globals(source)), [], source)
