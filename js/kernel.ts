/** What a Jupyter front end knows of the kernel. Other hosts say nothing, and may lack all this. */
import type { AnyModel } from "@anywidget/types";
import type { Report } from "./frames";

type News = { header?: { msg_type: string } };
type Signal = Record<
  "connect" | "disconnect",
  (slot: (from: unknown, news?: News) => void) => unknown
>;
const SIGNALS = ["statusChanged", "connectionStatusChanged", "disposed", "iopubMessage"] as const;

/** A part of `IKernelConnection` in @jupyterlab/services. */
interface Kernel extends Record<(typeof SIGNALS)[number], Signal> {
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
      // A restart that another page asks for shows only in the kernel's last words.
      const look = (_?: unknown, news?: News) =>
        report(news?.header?.msg_type === "shutdown_reply" ? "gone" : reportOn(kernel));
      for (const name of SIGNALS) {
        kernel[name].connect(look);
        signal.addEventListener("abort", () => kernel[name].disconnect(look));
      }
      look();
    }
  } catch {
    // The link then goes by how long its messages wait.
  }
}
