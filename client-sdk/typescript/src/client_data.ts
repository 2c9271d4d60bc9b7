const parsed = new WeakMap<object, Readonly<Record<string, unknown>>>();

/** What the world's `client` key holds for a kind or an action of the welcome. It is parsed once. */
export function clientData(of: { client: string } | undefined): Readonly<Record<string, unknown>> {
  if (!of?.client) return {};
  if (!parsed.has(of)) parsed.set(of, JSON.parse(of.client) as Record<string, unknown>);
  return parsed.get(of)!;
}
