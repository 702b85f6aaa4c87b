import type { Store } from "./store";

/** Lumino hides a tab of JupyterLab in one of these ways, by the user's setting. */
const isPutAway = (tab: HTMLElement) =>
  tab.matches(".lm-mod-hidden, [aria-hidden=true]") || tab.style.contentVisibility === "hidden";

/**
 * Follows whether the player can see a game. It is paused when the browser's tab is hidden, or the
 * tabs of all its views are, and the kernel is told when the page or its last view goes.
 */
export class Sight {
  /** The tab that each view is in, where the host has tabs. */
  private readonly tabs = new Map<HTMLElement, HTMLElement | null>();

  constructor(private readonly store: Store) {}

  watch(root: HTMLElement, signal: AbortSignal): void {
    let timer: ReturnType<typeof setTimeout> | undefined;
    // A page that is being reloaded is hidden too, but never gets to its timers.
    const changed = () => {
      const at = performance.now();
      clearTimeout(timer);
      if (this.isHidden) timer = setTimeout(() => this.pause(at));
    };
    const changes = new MutationObserver(changed);
    // A view is not in its tab yet when it is made.
    const arrival = new IntersectionObserver(() => {
      const tab = root.closest<HTMLElement>(".lm-DockPanel-widget");
      if (!tab) return;
      this.tabs.set(root, tab);
      changes.observe(tab, { attributeFilter: ["class", "style", "aria-hidden"] });
    });
    this.tabs.set(root, null);
    arrival.observe(root);
    document.addEventListener("visibilitychange", changed, { signal });
    const goodbye = () => this.store.shown.running && this.store.dispatch({ type: "goodbye" });
    window.addEventListener("pagehide", goodbye, { signal });
    // Moves that have not got through would go with the page.
    const warn = (event: Event) => {
      const { kernel, unconfirmedMoves } = this.store;
      if (unconfirmedMoves && (kernel === "offline" || kernel === "silent")) event.preventDefault();
    };
    window.addEventListener("beforeunload", warn, { signal });
    signal.addEventListener("abort", () => {
      this.tabs.delete(root);
      if (!this.tabs.size) goodbye();
      clearTimeout(timer);
      for (const observer of [changes, arrival]) observer.disconnect();
    });
  }

  private get isHidden(): boolean {
    return document.hidden || [...this.tabs.values()].every((tab) => tab && isPutAway(tab));
  }

  private pause(at: number): void {
    const { running, played, wanted, preferences } = this.store.shown;
    if (running && played && preferences.pause_hidden && !wanted.paused && !wanted.bot) {
      this.store.dispatch({ type: "pause" }, at);
    }
  }
}
