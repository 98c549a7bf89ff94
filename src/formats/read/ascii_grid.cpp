// ESRI ASCII grids: a few lines of "key value", then the heights, northern row first.
#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <memory>

#include "base/errors.hpp"
#include "formats/height_formats.hpp"
#include "formats/read/geo_tags.hpp"
#include "formats/read/samples.hpp"
#include "formats/read/words.hpp"

namespace esker {
namespace {

constexpr std::string_view header_keys[] = {"ncols",     "nrows",        "xllcorner", "yllcorner",
                                            "xllcenter", "yllcenter",    "cellsize",  "dx",
                                            "dy",        "nodata_value", "byteorder"};
constexpr double default_nodata = -9999;
constexpr double largest_cell_in_degrees = 0.1;

/// The words for "no number" in GRASS, R, SQL, spreadsheets and the Windows C library, in lower case.
bool names_a_void(std::string_view word) {
    if (word.starts_with('-')) word.remove_prefix(1);
    return word == "*" || word == "na" || word == "null" || word == "#n/a" || word.starts_with("1.#qnan") ||
           word.starts_with("1.#ind") || word.starts_with("1.#inf");
}

/// Reads numbers as programs and people write them, with a decimal point or a decimal comma.
class Numbers {
public:
    std::optional<double> parse(std::string_view word, std::int64_t line) {
        if (const std::optional<double> number = parse_number(word)) return number;
        std::string text = lower_case(word);
        if (names_a_void(text)) return std::numeric_limits<double>::quiet_NaN();
        const std::size_t comma = text.find(',');
        if (comma != std::string::npos) text[comma] = '.';
        std::replace(text.begin(), text.end(), 'd', 'e');  // Fortran's exponent.
        const std::optional<double> number = parse_number(text);
        if (!number || comma == std::string::npos) return number;

        const std::size_t whole_digits = comma - (text[0] == '-' || text[0] == '+' ? 1 : 0);
        const bool could_be_thousands =
            text.size() - comma == 4 && whole_digits <= 3 && std::abs(*number) >= 1;
        if (!could_be_thousands) {
            comma_is_decimal_ = true;
        } else if (doubt_.empty()) {
            doubt_ = concat("line ", line, ": the comma in ", in_quotes(word));
        }
        return number;
    }

    /// Fails if no number in the file has shown what its commas mean.
    Status check_commas() const {
        if (doubt_.empty() || comma_is_decimal_) return {};
        return bad_input(doubt_, " may mark decimals or thousands; save the grid with decimal points");
    }

private:
    bool comma_is_decimal_ = false;
    std::string doubt_;
};

struct Header {
    std::map<std::string, double, std::less<>> values;
    Words data;  ///< At the first height.
    Numbers numbers;

    std::optional<double> find(std::string_view key) const {
        const auto found = values.find(key);
        return found != values.end() ? std::optional{found->second} : std::nullopt;
    }
};

std::string key_in(std::string_view word) {
    std::string key = lower_case(word.substr(0, word.find(',')));
    if (key == "nodata") key += "_value";
    if (key.ends_with("centre")) key.replace(key.size() - 2, 2, "er");
    return key;
}

bool is_key(std::string_view key) {
    return std::find(std::begin(header_keys), std::end(header_keys), key) != std::end(header_keys);
}

/// Whether commas stand between the numbers of the line that `words` has come to, and not inside them.
bool commas_part_numbers(Words words) {
    std::string_view word = words.next();
    for (const std::int64_t line = words.line(); !word.empty() && words.line() == line; word = words.next()) {
        const auto commas = std::count(word.begin(), word.end(), ',');
        const std::size_t comma = word.find(',');
        if (commas > 1 || (commas == 1 && (comma + 1 == word.size() || word.find('.') < comma))) return true;
    }
    return false;
}

/// Passes over a title, and returns the first key.
Result<std::string_view> find_first_key(Words& words) {
    constexpr int most_title_words = 200;
    for (int i = 0; i <= most_title_words; ++i) {
        const std::string_view word = words.next();
        if (is_key(key_in(word))) return word;
    }
    ESKER_TRY(words.status());
    return bad_input("is not an ESRI ASCII grid, which starts with ncols and nrows");
}

Result<Header> read_header(const File& file) {
    Words words{file};
    const Result<std::string_view> first = find_first_key(words);
    ESKER_TRY(first);
    Header header{.data = words};
    std::string word{*first};
    for (std::string key; is_key(key = key_in(word)); word = words.next()) {
        const std::int64_t line = words.line();
        std::string text = word.substr(std::min(word.find(','), word.size()));
        if (!text.empty()) words.split_at_commas();  // Saved from a spreadsheet, as "ncols,4,,".
        if (text.find_first_not_of(',') == std::string::npos) text = words.next();
        text.erase(0, text.find_first_not_of(','));
        text.erase(text.find_last_not_of(',') + 1);
        header.data = words;
        if (key == "byteorder") continue;
        const std::optional<double> value = header.numbers.parse(text, line);
        if (!value || words.line() != line || (key != "nodata_value" && !std::isfinite(*value))) {
            return bad_input("line ", line, ": ", key, " needs a number, not ",
                             in_quotes(words.line() == line ? text : ""));
        }
        if (!header.values.emplace(key, *value).second)
            return bad_input("line ", line, ": ", key, " is given twice");
    }
    ESKER_TRY(words.status());
    const std::string start = key_in(word);
    if (!start.empty() && start[0] >= 'a' && start[0] <= 'z' && !Numbers{}.parse(start, 0)) {
        return bad_input("line ", words.line(), ": unknown key ", in_quotes(word), "; the nearest is ",
                         nearest_word(start, header_keys));
    }
    if (commas_part_numbers(header.data)) header.data.split_at_commas();
    return header;
}

Result<std::int64_t> read_count(const Header& header, std::string_view key) {
    const std::optional<double> count = header.find(key);
    if (!count) return bad_input("its header lacks ", key);
    if (*count != std::floor(*count) || std::abs(*count) > 1e18) {
        return bad_input(key, " is ", *count, ", but must be a whole number from 1 to ", Grid::max_side);
    }
    return static_cast<std::int64_t>(*count);
}

/// The text of the .prj file beside the grid, in lower case; empty if there is none.
std::string projection_beside(std::filesystem::path path) {
    for (const char* extension : {".prj", ".PRJ"}) {
        const Result<File> file = File::open(path.replace_extension(extension));
        if (!file) continue;
        if (const Result<std::string> text = file->read_up_to(0, 8192)) return lower_case(*text);
    }
    return {};
}

/// A grid in metres with such small cells would be a model on a bench, and those start at (0, 0).
bool looks_like_degrees(const Placement& placement, const Raster& raster) {
    const double width = raster.columns * placement.cell_width;
    const double south = placement.north - raster.rows * placement.cell_height;
    const double slack = placement.cell_height;
    const bool on_the_globe = placement.west >= -180 - slack && placement.west + width <= 360 + slack &&
                              south >= -90 - slack && placement.north <= 90 + slack;
    const bool at_origin = std::abs(placement.west) <= slack && std::abs(south) <= slack;
    const bool whole_globe = placement.west <= -179 && std::abs(width - 360) <= 2 * slack && south < 0;
    return on_the_globe &&
           (whole_globe || placement.cell_height < (at_origin ? 1e-3 : largest_cell_in_degrees));
}

Placement place(const Header& header, const Raster& raster, const Input& input, double width, double height) {
    const auto edge = [&header](std::string_view corner, std::string_view centre, double cell) {
        return header.find(corner).value_or(header.find(centre).value_or(cell / 2) - cell / 2);
    };
    Placement placement{.cell_width = width,
                        .cell_height = height,
                        .west = edge("xllcorner", "xllcenter", width),
                        .north = edge("yllcorner", "yllcenter", height) + raster.rows * height};
    const std::string projection = projection_beside(input.file.path());
    const auto says = [&projection](std::string_view part) {
        return projection.find(part) != std::string::npos;
    };
    if (names_web_mercator(projection)) {
        placement.unit = Placement::Unit::mercator;
    } else if (says("projcs[") || says("projcrs[")) {
        if (!says("unit[\"foot") && !says("unit[\"us survey foot")) return placement;
        const double unit = says("foot_us") || says("survey foot") ? survey_foot : foot;
        placement = {Placement::Unit::metres, width * unit, height * unit, placement.west * unit,
                     placement.north * unit};
        input.log(LogLevel::warning,
                  "its map is in feet, but it names no unit for heights; they are read as metres");
    } else if (says("geogcs[") || says("geogcrs[") || says("geographic")) {
        placement.unit = Placement::Unit::degrees;
    } else if (!input.settings.spacing && looks_like_degrees(placement, raster)) {
        placement.unit = Placement::Unit::degrees;
        input.log(LogLevel::note, concat("its cell size of ", height,
                                         " is taken to be in degrees; --spacing overrides that"));
    }
    return placement;
}

class AsciiRows {
public:
    AsciiRows(Header header, int rows) : header_(std::move(header)), words_(header_.data), rows_(rows) {}

    Status read(int row, std::span<float> values) {
        if (row == 0) words_ = header_.data;
        for (std::size_t x = 0; x < values.size(); ++x) {
            const std::string_view word = words_.next();
            if (word.empty()) {
                ESKER_TRY(words_.status());
                return bad_input("the file is cut short, or has empty cells: it has ",
                                 row * values.size() + x, " of its ", values.size(), " x ", rows_,
                                 " heights");
            }
            const std::optional<double> number = header_.numbers.parse(word, words_.line());
            if (!number) return bad_input("line ", words_.line(), ": ", in_quotes(word), " is not a number");
            values[x] = static_cast<float>(*number);
        }
        if (row < rows_ - 1) return {};
        if (const std::string_view word = words_.next(); !word.empty()) {
            return bad_input("line ", words_.line(), ": ", in_quotes(word), " comes after the ",
                             values.size(), " x ", rows_, " heights that ncols and nrows promise");
        }
        return header_.numbers.check_commas();
    }

private:
    Header header_;
    Words words_;
    int rows_;
};

}  // namespace

Result<Raster> open_ascii_grid(const Input& input) {
    Result<Header> header = read_header(input.file);
    ESKER_TRY(header);
    const Result<std::int64_t> columns = read_count(*header, "ncols");
    ESKER_TRY(columns);
    const Result<std::int64_t> rows = read_count(*header, "nrows");
    ESKER_TRY(rows);
    Result<Raster> raster =
        make_raster("ESRI ASCII", input.file, *columns, *rows, {.kind = PixelLayout::Kind::real, .bits = 64});
    ESKER_TRY(raster);
    if (static_cast<std::uint64_t>(*columns * *rows) > input.file.size() / 2) {
        return bad_input("the file is cut short: its ", input.file.size(), " bytes cannot hold ", *columns,
                         " x ", *rows, " heights");
    }

    const std::optional<double> width = header->find("dx") ? header->find("dx") : header->find("cellsize");
    const std::optional<double> height = header->find("dy") ? header->find("dy") : header->find("cellsize");
    if (width && height && *width > 0 && *height > 0) {
        raster->placement = place(*header, *raster, input, *width, *height);
    } else if (!input.settings.spacing) {
        return bad_input(
            "its header lacks a cellsize, or a dx and dy, above zero; add it, or give --spacing");
    }
    raster->sample_type = "text";
    raster->scale = Scale{};
    raster->nodata = header->find("nodata_value").value_or(default_nodata);
    raster->read_row =
        std::bind_front(&AsciiRows::read, std::make_shared<AsciiRows>(*std::move(header), raster->rows));
    return raster;
}

}  // namespace esker
