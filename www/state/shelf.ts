const DATABASE = "bp-lab";
const STORES = ["entries", "texts"];
const KEPT = { current: 40, superseded: 10 };

/** What is known about one autosave without reading it. */
export interface Entry {
  id: string;
  /** The preset whose plain address reopens it; absent for work from a link or file. */
  home?: string;
  title: string;
  epoch: number;
  savedAt: number;
  /** Its tab has gone on from it under another id. */
  superseded?: boolean;
}

function result<Value>(request: IDBRequest<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function transact<Value>(
  mode: IDBTransactionMode,
  use: (entries: IDBObjectStore, texts: IDBObjectStore) => Promise<Value>,
): Promise<Value> {
  const opening = indexedDB.open(DATABASE, 1);
  opening.onupgradeneeded = () => {
    for (const name of STORES) opening.result.createObjectStore(name);
  };
  const database = await result(opening);
  const transaction = database.transaction(STORES, mode);
  database.close();
  const finished = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const [value] = await Promise.all([
    use(transaction.objectStore("entries"), transaction.objectStore("texts")),
    finished,
  ]);
  return value;
}

async function newestFirst(entries: IDBObjectStore): Promise<Entry[]> {
  return (await result<Entry[]>(entries.getAll())).sort((a, b) => b.savedAt - a.savedAt);
}

/** The autosaves in this browser, newest first. */
export async function listEntries(): Promise<Entry[]> {
  return (await transact("readonly", newestFirst)).filter((entry) => !entry.superseded);
}

export function readEntry(id: string): Promise<[Entry | undefined, string | undefined]> {
  return transact("readonly", (entries, texts) =>
    Promise.all([result(entries.get(id)), result(texts.get(id))]),
  );
}

/** Writes an autosave, marks the one that it goes on from, and drops the oldest but never a preset's latest. */
export function writeEntry(entry: Entry, text: string, supersedes?: string): Promise<void> {
  return transact("readwrite", async (entries, texts) => {
    texts.put(text, entry.id);
    entries.put(entry, entry.id);
    const room = { ...KEPT };
    const homes = new Set<string | undefined>();
    for (const other of await newestFirst(entries)) {
      if (other.id === supersedes) entries.put({ ...other, superseded: true }, other.id);
      const latestOfHome = !homes.has(other.home);
      homes.add(other.home);
      if (latestOfHome || room[other.superseded ? "superseded" : "current"]-- > 0) continue;
      entries.delete(other.id);
      texts.delete(other.id);
    }
  });
}
