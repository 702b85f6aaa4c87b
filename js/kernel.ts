/** What a Jupyter front end knows of the kernel. Other hosts say nothing, and may lack all this. */
import type { AnyModel } from "@anywidget/types";
import type { Report } from "./frames";

type Signal = Record<"connect" | "disconnect", (slot: () => void) => unknown>;

/** A part of `IKernelConnection` in @jupyterlab/services. */
interface Kernel extends Record<"statusChanged" | "connectionStatusChanged" | "disposed", Signal> {
  status: string;
  connectionStatus: string;
  isDisposed: boolean;
}

interface Manager {
  kernel?: Kernel | null;
  get_model(id: string): Promise<{ comm_live?: boolean }>;
}

const ENDED = ["restarting", "autorestarting", "terminating", "dead"];

function reportOn({ status, connectionStatus, isDisposed }: Kernel): Report {
  if (isDisposed || ENDED.includes(status)) return "gone";
  if (connectionStatus !== "connected") return "offline";
  return status === "busy" ? "busy" : "idle";
}

/** Reports on the kernel of the widget with this ID, now and whenever that may have changed. */
export async function watchKernel(
  model: Pick<AnyModel, "widget_manager">,
  id: string,
  report: (report: Report) => void,
  signal: AbortSignal,
): Promise<void> {
  try {
    const manager = model.widget_manager as unknown as Manager;
    const [{ kernel }, { comm_live }] = [manager, await manager.get_model(id)];
    if (comm_live === false) report("absent");
    else if (kernel && !signal.aborted) {
      const look = () => report(reportOn(kernel));
      for (const news of [kernel.statusChanged, kernel.connectionStatusChanged, kernel.disposed]) {
        news.connect(look);
        signal.addEventListener("abort", () => news.disconnect(look));
      }
      look();
    }
  } catch {
    // The link then goes by how long its messages wait.
  }
}
