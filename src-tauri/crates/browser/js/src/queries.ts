// Searches of a long page take milliseconds, and those that read only tags and attributes need not be repeated.

/**
 * A search whose answers stand until a node comes or goes, or one of `attributes` changes.
 * The selector must depend on nothing else: no other attribute, and no state such as `:hover`.
 */
export function standingSearch(selector: string, attributes: string[]): (under: Element) => NodeListOf<Element> {
  return standing((under) => under.querySelectorAll(selector), attributes);
}

/** The same for any search of the tree. */
export function standing<T>(search: (under: Element) => T, attributes: string[]): (under: Element) => T {
  let answers = new WeakMap<Element, T>();
  let watched = new WeakSet<Node>();
  const observer = new MutationObserver(forget);

  function forget(): void {
    observer.disconnect();
    [answers, watched] = [new WeakMap(), new WeakSet()];
  }

  return (under) => {
    if (observer.takeRecords().length > 0) forget();
    const root = under.getRootNode();
    if (!watched.has(root)) observer.observe(root, { subtree: true, childList: true, attributeFilter: attributes });
    watched.add(root);
    const answer = answers.get(under) ?? search(under);
    answers.set(under, answer);
    return answer;
  };
}
