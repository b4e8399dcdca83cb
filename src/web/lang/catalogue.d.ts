// The build writes catalogue.js from src/lang. Each key has its English and its Chinese pattern.
export const catalogue: Record<string, [string, string] | undefined>;
