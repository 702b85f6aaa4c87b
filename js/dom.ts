type Attributes = Record<string, string | number | boolean | undefined>;

/** Makes an element. Class names get the widget's prefix, and strings become text, never markup. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  classes = "",
  attributes: Attributes = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  if (classes) element.className = classes.replace(/\S+/g, "ipymines-$&");
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  element.append(...children);
  return element;
}

/** Makes a decorative picture from our own markup. */
export function svg(className: string, viewBox: string, markup: string): SVGSVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  element.setAttribute("class", `ipymines-${className}`);
  element.setAttribute("viewBox", viewBox);
  element.setAttribute("aria-hidden", "true");
  element.innerHTML = markup;
  return element;
}

export function button(
  classes: string,
  attributes: Attributes,
  onClick: (event: MouseEvent) => void,
  ...children: (Node | string)[]
): HTMLButtonElement {
  const element = h("button", classes, { type: "button", ...attributes }, ...children);
  element.addEventListener("click", onClick);
  return element;
}

/** Leaves equal text alone, which spares a layout and a screen reader's repeating it. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** Like `setText`, for an attribute. */
export function setAttribute(element: Element, name: string, value: string): void {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

/** An opaque canvas, with no `alpha`, is cheaper for the browser to put on the screen. */
export function context(
  canvas: HTMLCanvasElement,
  settings?: CanvasRenderingContext2DSettings,
): CanvasRenderingContext2D {
  const pen = canvas.getContext("2d", settings);
  if (!pen) throw new Error("ipymines needs a 2D canvas, and the browser gave none");
  return pen;
}

export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(value, high));
}

const GROUPING = new Intl.NumberFormat("en-US");

export function grouped(count: number): string {
  return GROUPING.format(count);
}

export function titled(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1);
}

export const randomName = () => Math.random().toString(36).slice(2).padEnd(8, "0");
