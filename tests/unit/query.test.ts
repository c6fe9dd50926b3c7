import { signal } from "@preact/signals-core";
import { expect, test, vi } from "vitest";
import { Query } from "../../www/state/query.ts";

test("a query asks again only when the lab or an input changes, and reports a refusal", async () => {
  const store = { snapshot: signal({ revision: 0 }), running: signal(false), lab: {} };
  let input = 1;
  const ask = vi.fn(async () => {
    if (input < 0) throw new Error("too small");
    return `${store.snapshot.value.revision}:${input}`;
  });
  const host = { store, addController() {}, requestUpdate: () => query.hostUpdate() };
  const query = new Query(host, ask, () => [input]);

  query.hostUpdate();
  await expect.poll(() => query.value).toBe("0:1");
  store.snapshot.value = { revision: 1 };
  query.hostUpdate();
  await expect.poll(() => query.value).toBe("1:1");
  expect(ask).toHaveBeenCalledTimes(2);

  input = -1;
  query.hostUpdate();
  await expect.poll(() => query.problem).toBe("too small");
  expect(query.value).toBeUndefined();
});
