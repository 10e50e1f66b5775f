import { defineConfig } from "vite";

export default defineConfig({
  // The built page works from any directory of any static host.
  base: "./",
  // Found up front, the worker's dependencies cause no reload on the first visit.
  optimizeDeps: { entries: ["index.html", "src/worker.ts"] },
  worker: { format: "es" },
});
