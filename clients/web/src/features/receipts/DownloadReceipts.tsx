import type { Receipt } from "../../state/table/receiptStorage";
import { receiptsFile } from "../../state/table/receiptStorage";
import { DownloadButton } from "../../ui/DownloadButton";

export function DownloadReceipts({ table, receipts }: { table: string; receipts(): Promise<Receipt[]> }) {
  async function content() {
    const kept = await receipts();
    if (kept.length === 0) throw new Error("This browser has not watched the table, so it holds no receipts.");
    return new Blob([JSON.stringify(receiptsFile(table, kept))], { type: "application/json" });
  }

  return (
    <DownloadButton label="Download receipts" name="receipts.json" content={content}>
      The entries and rolls that this browser was shown as they happened. With them,{" "}
      <code>counterturn verify LOG --receipts receipts.json</code> catches a log that was rewritten afterwards.
    </DownloadButton>
  );
}
