/** Calls back whenever an element's width or the screen's pixel ratio changes. */
export function watchWidth(element: HTMLElement, changed: () => void, signal: AbortSignal): void {
  // The callback may change the element's height, so a strip with none is watched instead.
  const strip = element.appendChild(document.createElement("div"));
  let request = 0;
  const observer = new ResizeObserver(() => {
    cancelAnimationFrame(request);
    request = requestAnimationFrame(changed);
  });
  observer.observe(strip);
  const watchRatio = () => {
    const ratioChanged = () => {
      changed();
      watchRatio();
    };
    const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    query.addEventListener("change", ratioChanged, { signal, once: true });
  };
  watchRatio();
  signal.addEventListener("abort", () => {
    observer.disconnect();
    cancelAnimationFrame(request);
  });
}
