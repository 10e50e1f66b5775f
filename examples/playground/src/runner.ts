import type { Report, State, WorkerRequest, WorkerResponse } from "./protocol.js";

const EVALUATION_TIMEOUT_SECONDS = 5;
const LOAD_TIMEOUT_SECONDS = 30;
const EVALUATION_TIMEOUT_MESSAGE = `Stopped after ${EVALUATION_TIMEOUT_SECONDS} seconds without a result.`;
const LOAD_FAILURE_MESSAGE = "The compiler could not be loaded. Check the connection, and edit to try again.";

/**
 * Evaluates states in a worker, and reports on the latest one only. Replaces the worker after a timeout, and after a
 * failed import, which a browser would not retry.
 */
export class Runner {
  #worker: Worker | undefined;
  #requestCount = 0;
  /** The latest request, until it completes or is canceled. */
  #current: WorkerRequest | undefined;
  readonly #timersByRequestId = new Map<number, ReturnType<typeof setTimeout>>();

  constructor(private readonly onReport: (report: Report) => void) {}

  run(state: State): void {
    const id = ++this.#requestCount;
    this.#current = { id, state };
    this.#worker ??= this.#startWorker();
    this.#worker.postMessage(this.#current);
    this.#startTimer(id, LOAD_TIMEOUT_SECONDS, LOAD_FAILURE_MESSAGE);
  }

  /** Suppresses further reports on the latest state. */
  cancel(): void {
    this.#current = undefined;
  }

  #startWorker(): Worker {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<WorkerResponse>) => this.#handleResponse(data);
    worker.onerror = (event) => {
      event.preventDefault();
      this.#abortRequest(this.#requestCount, LOAD_FAILURE_MESSAGE);
    };
    return worker;
  }

  #handleResponse(response: WorkerResponse): void {
    const { id, type } = response;
    if (type === "loadFailed") return this.#abortRequest(id, LOAD_FAILURE_MESSAGE);
    if (type !== "superseded" && id === this.#current?.id) this.onReport(response as Report);
    if (type === "compiled") return;
    clearTimeout(this.#timersByRequestId.get(id));
    this.#timersByRequestId.delete(id);
    if (type === "loaded") this.#startTimer(id, EVALUATION_TIMEOUT_SECONDS, EVALUATION_TIMEOUT_MESSAGE);
    else if (id === this.#current?.id) this.cancel();
  }

  #startTimer(id: number, seconds: number, message: string): void {
    const timer = setTimeout(() => this.#abortRequest(id, message), seconds * 1000);
    this.#timersByRequestId.set(id, timer);
  }

  /** Terminates the worker. Reports `message` if `id` is the current request, and otherwise resends that request. */
  #abortRequest(id: number, message: string): void {
    this.#timersByRequestId.forEach((timer) => clearTimeout(timer));
    this.#timersByRequestId.clear();
    this.#worker?.terminate();
    this.#worker = undefined;
    const request = this.#current;
    this.cancel();
    if (request?.id === id) this.onReport({ type: "failed", diagnostic: { message } });
    else if (request) this.run(request.state);
  }
}
