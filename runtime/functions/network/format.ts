export function formatIPv4(address: number): string {
  return `${address >>> 24}.${(address >>> 16) & 255}.${(address >>> 8) & 255}.${address & 255}`;
}

/** Whether an IPv6 address is in ::ffff:0:0/96, which Terraform writes as IPv4. */
export function isMappedIPv4(address: bigint): boolean {
  return address >> 32n === 0xffffn;
}

/** RFC 5952: the first of the longest runs of two or more zero groups becomes `::`. */
function formatIPv6(address: bigint): string {
  const digits = address.toString(16).padStart(32, "0");
  const groups: string[] = [];
  let zeros = 0;
  let longest = 1;
  let longestEnd = 0;
  for (let start = 0; start < 32; start += 4) {
    let first = start;
    while (first < start + 3 && digits[first] === "0") first++;
    const group = digits.slice(first, start + 4);
    groups.push(group);
    zeros = group === "0" ? zeros + 1 : 0;
    if (zeros > longest) [longest, longestEnd] = [zeros, groups.length];
  }
  if (longestEnd === 0) return groups.join(":");
  return `${groups.slice(0, longestEnd - longest).join(":")}::${groups.slice(longestEnd).join(":")}`;
}

export function formatAddress(address: bigint, bits: number): string {
  return bits === 32 || isMappedIPv4(address) ? formatIPv4(Number(address & 0xffffffffn)) : formatIPv6(address);
}

export function formatPrefix(address: bigint, bits: number, length: number): string {
  return `${formatAddress(address, bits)}/${isMappedIPv4(address) ? Math.max(length - 96, 0) : length}`;
}
