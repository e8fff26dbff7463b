// Fetching a game's WebAssembly.

/**
 * Compiling it as it streams would need the server to know the media type of WebAssembly.
 * @param {URL} address
 */
export async function download(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
  return response.arrayBuffer();
}
