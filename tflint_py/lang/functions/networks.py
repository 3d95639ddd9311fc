"""Functions on IP address ranges."""

from __future__ import annotations

import re
from typing import NamedTuple

from tflint_py.lang.functions.arguments import STRINGS, Unsure, whole_number
from tflint_py.lang.functions.framework import NUMERIC, TEXT, function, pure
from tflint_py.values.errors import EvalError
from tflint_py.values.numbers import Number
from tflint_py.values.types import BOOL, STRING
from tflint_py.values.unknowns import Site
from tflint_py.values.value import Seq, Value

_IPV4, _IPV6 = 32, 128


class Network(NamedTuple):
    start: int
    prefix: int
    bits: int

    @property
    def size(self) -> int:
        return 1 << (self.bits - self.prefix)

    def __str__(self) -> str:
        return f"{address_text(self.start, self.bits)}/{self.prefix}"


def address_text(address: int, bits: int) -> str:
    if bits == _IPV4:
        return ".".join(map(str, address.to_bytes(4, "big")))
    from ipaddress import IPv6Address

    if address >> 32 == 0xFFFF:
        raise Unsure
    return str(IPv6Address(address))


def _parse_address(text: str) -> tuple[int, int] | None:
    """Unlike Python, the engines read leading zeros as decimal."""
    if ":" not in text:
        octets = re.fullmatch(r"\.".join(["0*([0-9]{1,3})"] * 4), text)
        numbers = [int(octet) for octet in octets.groups()] if octets else [256]
        return (int.from_bytes(bytes(numbers), "big"), _IPV4) if max(numbers) < 256 else None
    from ipaddress import IPv6Address

    if "." in text or re.search("0[0-9a-fA-F]{4}", text):
        raise Unsure
    try:
        address = int(IPv6Address(text))
    except ValueError:
        return None
    if address >> 32 == 0xFFFF:
        raise Unsure
    return None if "%" in text else (address, _IPV6)


def parse_network(text: str, index: int = 0) -> Network:
    match = re.fullmatch("([^/]*)/0*([0-9]{1,3})", text)
    parsed = match and _parse_address(match[1])
    if not (match and parsed) or int(match[2]) > parsed[1]:
        raise EvalError("the string is not in CIDR notation", index)
    (address, bits), prefix = parsed, int(match[2])
    return Network(address >> (bits - prefix) << (bits - prefix), prefix, bits)


def _big_number(site: Site, number: Number, index: int) -> int:
    if number.denominator != 1:
        raise EvalError("a whole number is required", index)
    if abs(int(number)) >= 2**31 and not site.has.cidr_big_numbers:
        raise Unsure
    return int(number)


def host(network: Network, number: int) -> str:
    if not -network.size <= number < network.size:
        if network.size == 1 or network.size > 2**63:
            raise Unsure
        raise EvalError("the range has no host with that number", 1)
    return address_text(network.start + number % network.size, network.bits)


def subnet(network: Network, new_bits: int, number: int) -> str:
    prefix = network.prefix + new_bits
    if prefix > network.bits:
        raise EvalError("the address is too short to extend the prefix by that many bits", 1)
    if new_bits < 0 or number < 0 or new_bits > 63:
        raise Unsure
    if number >> new_bits:
        raise EvalError("the new bits are too few for that subnet number", 2)
    return str(Network(network.start | number << (network.bits - prefix), prefix, network.bits))


def netmask(network: Network) -> str:
    return address_text((1 << network.bits) - network.size, network.bits)


@function("cidrhost", TEXT, NUMERIC, returns=STRING)
def cidrhost(site: Site, prefix: str, number: Number) -> str:
    return host(parse_network(prefix), _big_number(site, number, 1))


@function("cidrnetmask", TEXT, returns=STRING)
def cidrnetmask(site: Site, prefix: str) -> str:
    network = parse_network(prefix)
    if network.bits == _IPV6 and site.has.cidrnetmask_refuses_ipv6:
        raise EvalError("an IPv6 range has no netmask", 0)
    return netmask(network)


@function("cidrsubnet", TEXT, NUMERIC, NUMERIC, returns=STRING)
def cidrsubnet(site: Site, prefix: str, new_bits: Number, number: Number) -> str:
    if new_bits > 32 and not site.has.cidr_big_numbers:
        raise EvalError("this release extends a prefix by at most 32 bits", 1)
    return subnet(parse_network(prefix), whole_number(new_bits, 1), _big_number(site, number, 2))


@pure("cidrsubnets", TEXT, rest=NUMERIC, returns=STRINGS)
def cidrsubnets(prefix: str, *extensions: Number) -> Seq:
    network = parse_network(prefix)
    subnets: list[Value] = []
    free = network.start
    for index, extension in enumerate(extensions, 1):
        new_bits = whole_number(extension, index)
        if new_bits > 32 and network.bits == _IPV6:
            raise Unsure
        if not 1 <= new_bits <= network.bits - network.prefix:
            raise EvalError("the prefix must grow by at least one bit, and still fit the address", index)
        if network.start == 0:
            # The engine steps back from the first address, which wraps around here.
            raise Unsure
        size = network.size >> new_bits
        start = -(-free // size) * size
        free = start + size
        if free > network.start + network.size:
            raise EvalError("the range has no room left for this subnet", index)
        subnets.append(str(Network(start, network.prefix + new_bits, network.bits)))
    return Seq(subnets, STRINGS)


@pure("cidrcontains", TEXT, TEXT, returns=BOOL, not_null=False)
def cidrcontains(prefix: str, member: str) -> bool:
    outer = parse_network(prefix)
    address = None if "/" in member else _parse_address(member)
    inner = Network(address[0], address[1], address[1]) if address else parse_network(member, 1)
    if inner.bits != outer.bits:
        raise EvalError("one address is IPv4 and the other IPv6")
    return outer.start <= inner.start and inner.start + inner.size <= outer.start + outer.size
