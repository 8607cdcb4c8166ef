#include "cli/fast_json.h"

#include <simdjson.h>

#include <new>
#include <string_view>
#include <vector>

namespace
{

using simdjson::dom::element;
using simdjson::dom::element_type;

// Keeps its memory from one file to the next.
class flattener
{
  public:
    const tt_json *parse(std::string_view text)
    {
        element root;
        if (text.find("\\u0000") != std::string_view::npos ||
            parser.parse(text.data(), text.size()).get(root) != simdjson::SUCCESS || !root.is_object()) {
            return nullptr;
        }
        nodes.clear();
        is_unusual = false;
        add({}, root);
        return is_unusual ? nullptr : nodes.data();
    }

  private:
    __attribute__((always_inline)) void add(std::string_view key, element value)
    {
        tt_json &node = nodes.emplace_back();
        node.key = key.data();
        node.key_length = static_cast<uint32_t>(key.size());
        node.span = 1;
        if (value.type() == element_type::INT64) { // nearly all values
            node.type = TT_JSON_INTEGER;
            node.integer = value.get_int64().value_unsafe();
        } else {
            fill_last(value);
        }
    }

    void fill_last(element value)
    {
        size_t at = nodes.size() - 1;
        tt_json &node = nodes[at];
        switch (value.type()) {
        case element_type::OBJECT:
            node.type = TT_JSON_OBJECT;
            close(at, add_members(value.get_object().value_unsafe()));
            break;
        case element_type::ARRAY:
            node.type = TT_JSON_ARRAY;
            close(at, add_items(value.get_array().value_unsafe()));
            break;
        case element_type::STRING:
            node.type = TT_JSON_TEXT;
            node.text = value.get_c_str().value_unsafe();
            break;
        case element_type::DOUBLE:
            node.type = TT_JSON_REAL;
            node.real = value.get_double().value_unsafe();
            break;
        case element_type::BOOL:
            node.type = TT_JSON_BOOLEAN;
            break;
        case element_type::NULL_VALUE:
            node.type = TT_JSON_NULL;
            break;
        default:
            is_unusual = true; // an integer that needs more than 63 bits
        }
    }

    int64_t add_members(simdjson::dom::object object)
    {
        int64_t count = 0;
        for (auto member : object) {
            add(member.key, member.value);
            count++;
        }
        return count;
    }

    int64_t add_items(simdjson::dom::array array)
    {
        int64_t count = 0;
        for (element item : array) {
            add({}, item);
            count++;
        }
        return count;
    }

    void close(size_t container, int64_t count)
    {
        nodes[container].count = count;
        nodes[container].span = static_cast<int64_t>(nodes.size() - container);
    }

    simdjson::dom::parser parser;
    std::vector<tt_json> nodes;
    bool is_unusual = false;
};

} // namespace

const tt_json *tt_parse_json_fast(const char *bytes, size_t size)
{
    thread_local flattener own;
    try {
        return own.parse({bytes, size});
    } catch (const std::bad_alloc &) {
        return nullptr;
    }
}
