import { untracked } from "@preact/signals-core";
import type { Store } from "./store.ts";

/** State that a feature keeps beside each store: made at first use, and gone when the store is. */
export function perStore<State>(make: (store: Store) => State): (store: Store) => State {
  const states = new WeakMap<Store, State>();
  return (store) => {
    if (!states.has(store))
      states.set(
        store,
        untracked(() => make(store)),
      );
    return states.get(store) as State;
  };
}
