/** `work`, with its last results kept. They are dropped all at once, which beats an LRU for speed. */
export function remembering<Result>(
  limit: number,
  work: (text: string) => Result,
): (text: string) => Result {
  const results = new Map<string, Result>();
  return (text) => {
    let result = results.get(text);
    if (result === undefined) {
      if (results.size === limit) results.clear();
      results.set(text, result = work(text));
    }
    return result;
  };
}
