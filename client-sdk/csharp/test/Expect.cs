using System;
using System.Collections.Generic;

namespace Hearsay.Tests
{
    internal static class Expect
    {
        public static void That(bool holds, string what)
        {
            if (!holds) throw new InvalidOperationException($"expected that {what}");
        }

        public static void Equal<T>(T actual, T expected, string about = "") =>
            That(EqualityComparer<T>.Default.Equals(actual, expected), $"{actual} would be {expected} {about}");

        public static void Items<T>(IEnumerable<T> actual, params T[] expected) =>
            Equal(string.Join(" | ", actual), string.Join(" | ", expected));

        public static void Holds(string text, string part) =>
            That(text.Contains(part, StringComparison.Ordinal), $"'{text}' would hold '{part}'");

        public static T Throws<T>(Action action) where T : Exception
        {
            try
            {
                action();
            }
            catch (T error)
            {
                return error;
            }
            throw new InvalidOperationException($"expected a {typeof(T).Name}");
        }
    }
}
