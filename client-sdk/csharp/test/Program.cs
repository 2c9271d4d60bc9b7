using System;
using System.Linq;
using System.Reflection;

namespace Hearsay.Tests
{
    /// <summary>
    /// Runs each public method of each class named ...Tests, or those whose names hold the argument. A test framework
    /// would have to come from NuGet, and the tests must run where that cannot be reached.
    /// </summary>
    internal static class Program
    {
        private static int Main(string[] args)
        {
            if (args.FirstOrDefault() == "follow")
            {
                using var follower = new Follower(args[1], args[2], args[3]);
                return follower.Run();
            }
            MethodInfo[] tests = typeof(Program).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                .Where(test => test.Name.Contains(args.FirstOrDefault() ?? "", StringComparison.Ordinal)).ToArray();
            int failed = tests.Count(test => !Passes(test));
            Console.WriteLine($"{tests.Length - failed} passed, {failed} failed");
            return failed == 0 && tests.Length > 0 ? 0 : 1;
        }

        private static bool Passes(MethodInfo test)
        {
            try
            {
                test.Invoke(null, null);
                Console.WriteLine($"ok      {test.Name}");
                return true;
            }
            catch (TargetInvocationException error)
            {
                Console.WriteLine($"FAILED  {test.Name}\n{error.InnerException}");
                return false;
            }
        }
    }
}
