// Counts what `new` hands out, in a program that links heap.cpp.
#pragma once

#include <cstddef>
#include <cstdint>

namespace esker::test {

std::size_t heap_bytes();
/// The most since the last call.
std::size_t take_heap_peak();
/// On all threads, since the program began.
std::uint64_t heap_allocations();

}  // namespace esker::test
