export { SourceMapGenerator } from "#source-map";
