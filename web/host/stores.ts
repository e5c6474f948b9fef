import type { Store } from '../runtime/saves/save-slots.js';

export function memoryStore(): Store {
  const texts = new Map<string, string>();
  return {
    read: (name) => Promise.resolve(texts.get(name)),
    write(name, text) {
      if (text === undefined) texts.delete(name);
      else texts.set(name, text);
      return Promise.resolve();
    },
    names: () => Promise.resolve([...texts.keys()]),
  };
}

/** IndexedDB has room for large levels, which localStorage has not, and a transaction is all or nothing. */
export function browserStore(gameId: string): Store {
  async function transact<T>(
    mode: IDBTransactionMode,
    use: (slots: IDBObjectStore) => IDBRequest,
  ): Promise<T> {
    const database = await new Promise<IDBDatabase>((resolve, reject) => {
      const opening = indexedDB.open(`orrery2d saves ${gameId}`);
      opening.onupgradeneeded = () => opening.result.createObjectStore('slots');
      opening.onsuccess = () => {
        resolve(opening.result);
      };
      opening.onerror = () => {
        reject(opening.error ?? new Error('it could not be opened'));
      };
    });
    return new Promise<T>((resolve, reject) => {
      const transaction = database.transaction('slots', mode);
      const request = use(transaction.objectStore('slots'));
      transaction.oncomplete = () => {
        resolve(request.result as T);
      };
      transaction.onabort = () => {
        reject(transaction.error ?? new Error('it was cut short'));
      };
    }).finally(database.close.bind(database));
  }
  return {
    read: (name) => transact('readonly', (slots) => slots.get(name)),
    async write(name, text) {
      await transact('readwrite', (slots) =>
        text === undefined ? slots.delete(name) : slots.put(text, name),
      );
    },
    names: () => transact('readonly', (slots) => slots.getAllKeys()),
  };
}
