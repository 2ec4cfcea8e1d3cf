import { ask } from "../engine/client";

export type CsvCell = string | number | boolean | null | undefined;

export function save(name: string, content: Blob | string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** The engine writes the CSV, so that names stay text in a spreadsheet as the command's do. */
export async function saveCsv(name: string, rows: CsvCell[][]): Promise<void> {
  const cells = rows.map((row) => row.map((cell) => String(cell ?? "")));
  save(`${name}.csv`, await ask("csv", cells));
}
