import { anticipate, awaitsResize } from "./anticipate";
import { icon } from "./art/icons";
import { Assistant } from "./assist/assistant";
import { Stage } from "./board/stage";
import { Footer } from "./chrome/footer";
import { Scoreboard } from "./chrome/scoreboard";
import { tool } from "./chrome/tool";
import { Toolbar } from "./chrome/toolbar";
import type { Controls } from "./controls";
import { button, grouped, h, setAttribute } from "./dom";
import { Fitting } from "./fitting";
import { Fullscreen } from "./fullscreen";
import { meaningOf, type Verb } from "./input/keys";
import { bindMouse } from "./input/mouse";
import { shield } from "./input/shield";
import type { Target } from "./input/target";
import { bindTouch } from "./input/touch";
import { bindZoom } from "./input/zoom";
import { Link } from "./link";
import { helpDialog } from "./panels/help";
import { Popup } from "./panels/popup";
import { type Action, type Cell, type Frame, inPlay, type Settings } from "./protocol";
import { hostIsDark, watchHostTheme } from "./theme";

/** One showing of a widget: builds its parts, and joins input to the kernel and frames to paint. */
export class View implements Controls {
  readonly link: Link;
  private readonly root = h("div", "", { class: "ipymines", tabindex: -1 });
  private readonly stage: Stage;
  private readonly popup: Popup;
  private readonly toolbar: Toolbar;
  private readonly scoreboard: Scoreboard;
  private readonly footer: Footer;
  private readonly assistant: Assistant;
  private readonly fullscreen: Fullscreen;
  private readonly fitting: Fitting;
  private readonly cover: HTMLElement;
  private readonly navigator: HTMLElement;

  constructor(
    private readonly host: HTMLElement,
    public frame: Frame,
    public settings: Settings,
    transmit: (message: object) => void,
    signal: AbortSignal,
  ) {
    const { root } = this;
    this.link = new Link(transmit, () => signal.aborted || this.redraw());
    this.stage = new Stage(frame, this.link, signal);
    this.popup = new Popup(root, () => this.focusBoard(), signal);
    this.toolbar = new Toolbar(this, this.popup);
    this.scoreboard = new Scoreboard(() => this.perform("deal"), signal);
    this.footer = new Footer(this.link);
    this.assistant = new Assistant(this.link, this.stage, signal);
    this.fullscreen = new Fullscreen(root, () => this.enteredOrLeftFullscreen(), signal);

    const resume = button(
      "button primary",
      {},
      () => this.perform("pause"),
      icon("play"),
      "Resume",
    );
    this.cover = h("div", "cover", {}, h("div", "title", {}, "Paused"), resume);
    const zoom = h(
      "div",
      "zoom",
      {},
      this.stage.whereabouts,
      tool("minus", "Zoom out", "−", () => this.perform("zoom-out")),
      tool("plus", "Zoom in", "+", () => this.perform("zoom-in")),
    );
    this.navigator = h("div", "navigator", {}, this.stage.minimap.element, zoom);
    const well = h(
      "div",
      "well",
      {},
      this.stage.viewport.element,
      this.cover,
      this.assistant.dealing.element,
    );
    const middle = h("div", "middle", {}, well, this.navigator);
    const card = h(
      "div",
      "card",
      {},
      this.toolbar.element,
      this.scoreboard.element,
      middle,
      this.assistant.tray,
      this.footer.element,
    );
    root.append(card, this.popup.element);
    host.append(root);

    this.fitting = new Fitting(root, card, this.assistant.tray, this.stage, () => ({
      frame: this.frame,
      cellSize: this.settings.cellSize,
      fullscreen: this.fullscreen.active,
    }));
    this.bindInput(signal);
    this.fitting.watch(signal);
    watchHostTheme(() => this.applyTheme(), signal);
    signal.addEventListener("abort", () => {
      this.link.close();
      root.remove();
    });
    // The frame in hand may be minutes old. The answer brings the clock up to date.
    this.link.receiveFrame(frame);
    this.link.send({ type: "hello" });
    this.scoreboard.setClock(frame);
    this.updateChrome(frame);
    this.applyTheme();
  }

  get isFullscreen(): boolean {
    return this.fullscreen.active;
  }

  showFrame(frame: Frame): void {
    const resized = frame.rows !== this.frame.rows || frame.cols !== this.frame.cols;
    const late = this.link.slow;
    this.frame = frame;
    this.link.receiveFrame(frame);
    // A clock that a late click started is behind, and this page knows by how much.
    if (late && !this.link.slow) this.link.send({ type: "hello" });
    this.scoreboard.setClock(frame);
    this.redraw(resized);
  }

  private redraw(resized = false): void {
    const frame = anticipate(this.frame, this.link);
    this.stage.update(frame);
    this.updateChrome(frame);
    if (resized) {
      this.fitting.forgetZoom();
      this.fitting.fit();
    } else this.stage.paint();
  }

  showSettings(settings: Settings): void {
    if (settings.cellSize !== this.settings.cellSize) this.fitting.forgetZoom();
    this.settings = settings;
    this.applyTheme();
    this.fitting.fit();
  }

  setTheme(theme: Settings["theme"]): void {
    this.showSettings({ ...this.settings, theme });
    this.link.send({ type: "theme", theme });
  }

  perform(verb: Verb, at = performance.now()): void {
    const { link, frame, stage, fitting, fullscreen } = this;
    switch (verb) {
      case "open":
      case "flag":
        if (link.willBePaused(frame.paused)) link.send({ type: "resume" }, at);
        else if (stage.cursor.show()) {
          this.play(verb === "open" ? "reveal-or-chord" : "flag", stage.cursor.cell, at);
        }
        break;
      case "undo":
      case "redo":
        if (stage.playable) link.send({ type: verb }, at);
        break;
      case "deal":
        link.send({ type: "deal", options: {} }, at);
        break;
      case "pause":
        if (inPlay(anticipate(frame, link)))
          link.send({ type: link.willBePaused(frame.paused) ? "resume" : "pause" }, at);
        break;
      case "hint":
      case "chances":
      case "bot":
        this.assistant.perform(verb, anticipate(frame, link));
        break;
      case "fullscreen":
        fullscreen.set(!fullscreen.active);
        break;
      case "escape":
        if (!this.assistant.escape(frame)) fullscreen.set(false);
        break;
      case "zoom-in":
      case "zoom-out":
        fitting.zoomOneStep(verb === "zoom-in" ? 1 : -1);
        break;
      case "zoom-reset":
        fitting.forgetZoom();
        fitting.fit([0.5, 0.5]);
        break;
      case "help":
        this.popup.toggle(this.toolbar.menu, () => helpDialog(this.popup));
    }
  }

  private play(type: Action, [row, col]: Cell, at: number): void {
    if (!this.stage.playable || awaitsResize(this.link)) return;
    this.link.send({ type, row, col }, at);
    this.stage.paint();
    this.updateFooter();
  }

  private bindInput(signal: AbortSignal): void {
    const { root, stage } = this;
    const { viewport } = stage;
    const target: Target = {
      canvas: viewport.canvas,
      flagMode: () => this.toolbar.flagMode,
      cellAt: (pointer) => viewport.cellAt(pointer),
      isOpen: (cell) => stage.codeAt(...cell) >= 0,
      point: (hover, press) => {
        stage.point(hover, press);
        this.scoreboard.setPressing(press !== null && stage.playable);
      },
      play: (action, cell, at) => {
        stage.cursor.hideAt(cell);
        this.play(action, cell, at);
      },
    };
    bindMouse(target, viewport.element, signal);
    bindTouch(target, signal);
    bindZoom(viewport.element, {
      enabled: () => viewport.scrolls || this.frame.minimap !== null || this.isFullscreen,
      zoomBy: (factor, about) => this.fitting.zoomBy(factor, viewport.sharesAt(about)),
    });
    shield(root, (event) => this.handleKey(event), signal);
    viewport.canvas.addEventListener("keyup", ({ key }) => key === "Tab" && stage.cursor.show());
    root.addEventListener("click", (event) => {
      // After a click on a button, Space and Enter should play, not press that button again.
      if (
        event.detail &&
        !this.popup.isOpen &&
        !this.footer.element.contains(event.target as Node)
      ) {
        this.focusBoard();
      }
      this.updateFooter();
    });
  }

  private handleKey(event: KeyboardEvent): void {
    if (this.popup.isOpen) {
      this.popup.handleKey(event);
      return;
    }
    const meaning = meaningOf(event);
    const onBoard = event.target === this.stage.viewport.canvas || event.target === this.root;
    if (!meaning || (!onBoard && (meaning === "open" || meaning === "flag"))) return;
    event.preventDefault();
    if (typeof meaning !== "string") {
      this.focusBoard();
      this.stage.moveCursor(...meaning);
    } else if (!event.repeat || /do$|^zoom/.test(meaning)) this.perform(meaning, event.timeStamp);
  }

  private focusBoard(): void {
    this.stage.viewport.canvas.focus({ preventScroll: true });
  }

  private enteredOrLeftFullscreen(): void {
    this.popup.close();
    this.fitting.forgetZoom();
    this.fitting.fit([0.5, 0.5]);
    this.focusBoard();
  }

  private updateChrome(frame: Frame): void {
    const { root, link } = this;
    // A button that is hidden or disabled drops the focus, and the notebook would get the keys.
    const focused = root.querySelector<HTMLButtonElement>("button:focus");
    this.toolbar.update(frame);
    this.scoreboard.update(frame, link.alive && !link.lost && !link.deals.length);
    this.assistant.update(frame);
    this.cover.hidden = !frame.paused;
    this.navigator.hidden = !frame.minimap;
    this.updateFooter();
    if (focused?.disabled || focused?.closest("[hidden]")) this.focusBoard();
    setAttribute(root, "data-status", frame.status);
    const label = `Minesweeper, ${frame.rows} rows by ${frame.cols} columns, ${grouped(frame.mines)} mines`;
    setAttribute(this.stage.viewport.canvas, "aria-label", label);
  }

  private updateFooter(): void {
    this.footer.update(this.frame, this.toolbar.flagMode);
  }

  private applyTheme(): void {
    const wanted = this.settings.theme;
    const theme = wanted !== "auto" ? wanted : hostIsDark(this.host) ? "dark" : "light";
    if (this.root.dataset.theme === theme) return;
    this.root.dataset.theme = theme;
    this.stage.theme = theme;
    this.assistant.update(anticipate(this.frame, this.link));
    this.fitting.fit();
  }
}
