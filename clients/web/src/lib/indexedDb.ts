/** Gives an IndexedDB request's result as a promise. */
export function resultOf<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** An `ObjectStore` is an IndexedDB database that holds one object store. It is opened, or made, at its first use. */
export class ObjectStore {
  private connection?: Promise<IDBDatabase>;

  constructor(
    private readonly database: string,
    private readonly name: string,
    private readonly options?: IDBObjectStoreParameters,
  ) {}

  /** Runs `work` in one transaction, and gives its result once that is committed. It may await only `resultOf`. */
  async transact<Result>(mode: IDBTransactionMode, work: (store: IDBObjectStore) => Result): Promise<Awaited<Result>> {
    this.connection ??= this.open();
    const transaction = (await this.connection).transaction(this.name, mode);
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const [result] = await Promise.all([work(transaction.objectStore(this.name)), committed]);
    return result;
  }

  /** A connection that fails or is taken away, as when the site's data is cleared, is opened again at the next use. */
  private async open(): Promise<IDBDatabase> {
    const opening = indexedDB.open(this.database);
    opening.onupgradeneeded = () => opening.result.createObjectStore(this.name, this.options);
    opening.addEventListener("error", () => this.disconnect());
    const database = await resultOf(opening);
    database.onclose = database.onversionchange = () => this.disconnect(database);
    return database;
  }

  private disconnect(database?: IDBDatabase): void {
    database?.close();
    this.connection = undefined;
  }
}
