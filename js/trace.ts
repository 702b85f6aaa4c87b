/** Defines the element that holds a recording, and shows it as a player. */
import { Player } from "./trace/player";
import type { Recording } from "./trace/recording";

// Python puts a name for this very version in its place.
const TAG = "ipymines-trace-TAG";

async function unpack(base64: string): Promise<Recording> {
  const bytes = Uint8Array.from(atob(base64), (sign) => sign.charCodeAt(0));
  const text = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(text).json();
}

class TraceElement extends HTMLElement {
  private recording: Promise<Recording> | undefined;
  private life = new AbortController();

  async connectedCallback(): Promise<void> {
    const { signal } = this.life;
    this.recording ??= unpack(this.dataset.recording ?? "");
    const recording = await this.recording;
    if (signal.aborted) return;
    this.addStyle(recording.style);
    this.style.display = "block";
    this.replaceChildren();
    const player = new Player(this, recording, signal);
    // A notebook may take an output off the page while it is scrolled away.
    signal.addEventListener("abort", () => {
      recording.step = player.step;
    });
  }

  disconnectedCallback(): void {
    this.life.abort();
    this.life = new AbortController();
  }

  private addStyle(text: string): void {
    const root = this.getRootNode();
    const home = root instanceof ShadowRoot ? root : document.head;
    if (home.querySelector(`style.${TAG}`)) return;
    home.append(
      Object.assign(document.createElement("style"), { className: TAG, textContent: text }),
    );
  }
}

if (!customElements.get(TAG)) customElements.define(TAG, TraceElement);
