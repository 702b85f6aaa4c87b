import { anticipate } from "./anticipate";
import { BoostMeter, boostAt } from "./arcade/meter";
import { WheelCover } from "./arcade/wheel";
import { icon } from "./art/icons";
import { Assistant } from "./assist/assistant";
import { Stage } from "./board/stage";
import { Announcer } from "./chrome/announcer";
import { Footer } from "./chrome/footer";
import { Scoreboard } from "./chrome/scoreboard";
import { tool } from "./chrome/tool";
import { Toolbar } from "./chrome/toolbar";
import { Commands } from "./commands";
import type { Controls } from "./controls";
import { button, grouped, h, setAttribute } from "./dom";
import { Fitting } from "./fitting";
import { Fullscreen } from "./fullscreen";
import type { Verb } from "./input/keys";
import { Link } from "./link";
import { Popup } from "./panels/popup";
import type { Frame, Settings } from "./protocol";
import { Results } from "./records/results";
import { ReviewBar } from "./study/review";
import { Selector } from "./study/selector";
import { hostIsDark, watchHostTheme } from "./theme";

/** One showing of a widget: builds its parts, and keeps them up with the frames. */
export class View implements Controls {
  readonly link: Link;
  readonly root = h("div", "", { class: "ipymines", tabindex: -1 });
  readonly stage: Stage;
  readonly popup: Popup;
  readonly toolbar: Toolbar;
  readonly scoreboard: Scoreboard;
  readonly footer: Footer;
  readonly assistant: Assistant;
  readonly fullscreen: Fullscreen;
  readonly fitting: Fitting;
  readonly review: ReviewBar;
  readonly selector: Selector;
  private readonly commands = new Commands(this);
  private readonly announcer: Announcer;
  private readonly meter: BoostMeter;
  private readonly wheel: WheelCover;
  private readonly results: Results;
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
    this.footer = new Footer(this.link, () => this.perform("review"));
    this.assistant = new Assistant(this.link, this.stage, signal);
    this.fullscreen = new Fullscreen(root, () => this.enteredOrLeftFullscreen(), signal);
    const focused = () => root.matches(":focus-within") && !this.popup.isOpen;
    this.meter = new BoostMeter(() => this.redraw(), signal);
    this.wheel = new WheelCover(this.link, focused);
    this.results = new Results(this, focused);
    this.review = new ReviewBar(this.link);
    this.selector = new Selector(this.link, this.stage, () => {
      this.toolbar.select.ariaPressed = String(this.selector.on);
    });
    this.announcer = new Announcer(this.stage, this.link.view);
    this.stage.onPaint = () => {
      this.assistant.follow();
      this.announcer.follow();
    };
    this.assistant.tray.append(this.selector.element, this.review.element, this.results.element);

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
      this.wheel.element,
      this.assistant.dealing.element,
    );
    const middle = h("div", "middle", {}, well, this.navigator);
    const card = h(
      "div",
      "card",
      {},
      this.toolbar.element,
      this.scoreboard.element,
      this.meter.element,
      middle,
      this.assistant.tray,
      this.footer.element,
    );
    root.append(card, this.announcer.element, this.popup.element);
    host.append(root);

    this.fitting = new Fitting(root, card, this.assistant.tray, this.stage, () => ({
      frame: this.frame,
      cellSize: this.settings.cellSize,
      fullscreen: this.fullscreen.active,
    }));
    this.commands.bind(signal);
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
    const frame = { ...anticipate(this.frame, this.link) };
    const elapsed = this.scoreboard.read(frame);
    frame.arcade &&= { ...frame.arcade, boost: boostAt(frame.arcade.boost, elapsed) };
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

  perform(verb: Verb): void {
    this.commands.perform(verb);
  }

  focusBoard(): void {
    if (this.wheel.isUp) this.wheel.focus();
    else this.stage.viewport.canvas.focus({ preventScroll: true });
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
    const focused = root.querySelector<HTMLButtonElement>(":focus");
    this.toolbar.update(frame);
    this.scoreboard.update(frame, link.alive && !link.lost && !link.deals.length);
    this.assistant.update(frame);
    this.meter.update(frame, this.scoreboard.read(frame));
    for (const part of [this.announcer, this.wheel, this.results, this.review, this.selector])
      part.update(frame);
    this.cover.hidden = !frame.paused || this.wheel.isUp;
    this.navigator.hidden = !frame.minimap;
    this.updateFooter();
    const dropped =
      focused && (focused.disabled || !focused.isConnected || focused.closest("[hidden]"));
    if (dropped && !root.querySelector(":focus:not([hidden], [hidden] *, :disabled)"))
      this.focusBoard();
    setAttribute(root, "data-status", frame.status);
    const label = `Minesweeper, ${frame.rows} rows by ${frame.cols} columns, ${grouped(frame.mines)} mines`;
    setAttribute(this.stage.viewport.canvas, "aria-label", label);
  }

  updateFooter(): void {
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
