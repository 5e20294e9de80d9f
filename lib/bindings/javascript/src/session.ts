// The client of a worker. Without cross-origin isolation a busy worker cannot receive a message, so
// a request is aborted by terminating the worker. The next request starts a new one.
import { createError } from "./errors.js";
import type { Game } from "./game.js";
import { takeSnapshot } from "./game-storage.js";
import { nodeThreads } from "./platform.js";
import type { GameMessage, Operations, Reply, Request, Setup } from "./protocol.js";

interface Connection {
  post(request: Request): void;
  /** An idle worker does not keep a Node.js process alive. */
  setBusy(isBusy: boolean): void;
  terminate(): void;
}

function startWorker(receive: (reply: Reply) => void): Connection {
  if (nodeThreads) {
    const worker = new nodeThreads.Worker(new URL("./worker.js", import.meta.url), {
      execArgv: [],
    });
    worker.on("message", receive).on("error", (error) => receive({ error }));
    return {
      post: (request) => worker.postMessage(request),
      setBusy: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
      terminate: () => void worker.terminate(),
    };
  }
  // Bundlers recognize exactly this expression.
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => receive(data);
  worker.onerror = ({ message }) =>
    receive({ error: new Error(message ?? "cannot load worker.js") });
  return {
    post: (request) => worker.postMessage(request),
    setBusy() {},
    terminate: () => worker.terminate(),
  };
}

export function makeGameMessage(game: Game): GameMessage {
  return { ...takeSnapshot(game.handle), definition: game.rules.definition };
}

interface CallOptions {
  signal?: AbortSignal | undefined;
  progress?: ((...parameters: never[]) => void) | undefined;
}

const finalizer = new FinalizationRegistry<Session>((session) => session.closeWhenIdle());

export class Session {
  readonly #setup: Setup;
  #connection: Connection | undefined;
  #receive: (reply: Reply) => void = () => {};
  /** Settles when every request so far has. A worker serves one request at a time. */
  #queue: Promise<unknown> = Promise.resolve();
  #closer = new AbortController();

  /** The worker is terminated once `owner` has been garbage collected. */
  constructor(owner: object, setup: Setup) {
    this.#setup = setup;
    finalizer.register(owner, this);
  }

  /** Starts the worker, and reports the progress of its setup. */
  start(options: CallOptions): Promise<void> {
    return this.#enqueue(options.signal, (signal) => this.#connect({ ...options, signal }));
  }

  call<Name extends keyof Operations>(
    operation: Name,
    parameters: Parameters<Operations[Name]>,
    options: CallOptions,
  ): Promise<ReturnType<Operations[Name]>> {
    return this.#enqueue(options.signal, async (signal) => {
      await this.#connect({ signal });
      return (await this.#send({ operation, parameters }, { ...options, signal })) as ReturnType<
        Operations[Name]
      >;
    });
  }

  /** Aborts every unfinished request and frees the worker. */
  close(): void {
    this.#closer.abort();
    this.#closer = new AbortController();
    this.#disconnect();
  }

  closeWhenIdle(): void {
    void this.#queue.then(() => this.#disconnect());
  }

  #enqueue<T>(
    callerSignal: AbortSignal | undefined,
    task: (signal: AbortSignal) => Promise<T>,
  ): Promise<T> {
    const signal = AbortSignal.any([this.#closer.signal, ...(callerSignal ? [callerSignal] : [])]);
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      // A request that is still queued is rejected at once, and is then skipped.
      const abort = () => reject(signal.reason);
      signal.addEventListener("abort", abort);
      this.#queue = this.#queue
        .then(() => (signal.aborted ? undefined : task(signal).then(resolve, reject)))
        .then(() => signal.removeEventListener("abort", abort));
    });
  }

  async #connect(options: CallOptions): Promise<void> {
    if (this.#connection) return;
    const connection = startWorker(
      (reply) => this.#connection === connection && this.#receive(reply),
    );
    this.#connection = connection;
    try {
      await this.#send({ operation: "setUp", parameters: [this.#setup] }, options);
    } catch (error) {
      this.#disconnect();
      throw error;
    }
  }

  #disconnect(): void {
    this.#connection?.terminate();
    this.#connection = undefined;
  }

  async #send(request: Request, { signal, progress }: CallOptions): Promise<unknown> {
    signal?.throwIfAborted();
    const { promise, resolve, reject } = Promise.withResolvers();
    const fail = (reason: unknown) => {
      this.#disconnect();
      reject(reason);
    };
    const abort = () => fail(signal?.reason);
    this.#receive = (reply) => {
      try {
        if ("progress" in reply) progress?.(...(reply.progress as never[]));
        else if ("result" in reply) resolve(reply.result);
        else if ("libraryError" in reply) reject(createError(reply.libraryError));
        else fail(reply.error);
      } catch (error) {
        fail(error);
      }
    };
    try {
      signal?.addEventListener("abort", abort);
      this.#connection?.setBusy(true);
      this.#connection?.post(request);
      return await promise;
    } finally {
      signal?.removeEventListener("abort", abort);
      this.#connection?.setBusy(false);
    }
  }
}
