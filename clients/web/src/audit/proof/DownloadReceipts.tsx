import { Download } from "../Download";
import { receiptsOf, type Stub } from "./drawer";

export function DownloadReceipts({ table, stubs }: { table: string; stubs(): Promise<Stub[]> }) {
  async function content() {
    const kept = await stubs();
    if (kept.length === 0) throw new Error("This browser has not watched the table, so it holds no receipts.");
    return new Blob([JSON.stringify(receiptsOf(table, kept))], { type: "application/json" });
  }

  return (
    <Download label="Download receipts" name="receipts.json" content={content}>
      The entries and rolls that this browser was shown as they happened. With them,{" "}
      <code>counterturn verify LOG --receipts receipts.json</code> catches a log that was rewritten afterwards.
    </Download>
  );
}
