#pragma once

#include "protocol/model.hpp"

namespace squall {

// The members of a structure, from a document whose root element is that structure. Unknown
// elements are ignored, and entities are never expanded. Throws MalformedRequest.
Value read_xml(const Shape& shape, Text document);

}  // namespace squall
