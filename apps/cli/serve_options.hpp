// The options of `esker serve` and `esker token`.
#pragma once

#include "net/address.hpp"
#include "render_options.hpp"

namespace esker::cli {

inline void add_areas(CLI::App& app, const std::string& name, std::vector<Rect>& areas,
                      const std::string& help) {
    const auto parse = [name, &areas](const std::vector<std::string>& texts) {
        for (const std::string& text : texts) {
            const Numbers edges = numbers_in(name, text, "X0,Z0,X1,Z1");
            if (!(edges[0] < edges[2] && edges[1] < edges[3]))
                throw CLI::ValidationError{name, "X0 must be below X1, and Z0 below Z1"};
            areas.push_back({edges[0], edges[1], edges[2], edges[3]});
        }
    };
    app.add_option_function<std::vector<std::string>>(name, parse, help + "; may be repeated")
        ->type_name("X0,Z0,X1,Z1")
        ->allow_extra_args(false);
}

inline void add_limits(CLI::App& app, SyncLimits& limits) {
    add_bounded(app, "--max-brush", "METRES", limits.brush_radius, {0.001, 1e6},
                concat("A brush's radius; ", limits.brush_radius, " by default"));
    add_bounded(app, "--max-rate", "EDITS", limits.edits_per_second, {0.5, 1e9},
                concat("Each user's, in a second; ", limits.edits_per_second, " by default"));
    add_whole(app, "--max-message", 1, 1 << 16,
              concat("From a client; ", limits.message_bytes >> 10, " by default"),
              [&](std::int64_t size) { limits.message_bytes = static_cast<std::size_t>(size) << 10; })
        ->type_name("KB");
    add_whole(app, "--max-areas", 1, 4096, concat("In a subscription; ", limits.areas, " by default"),
              [&](std::int64_t count) { limits.areas = static_cast<int>(count); });
    add_whole(app, "--max-pages", 1, 1 << 30,
              concat("Edited ones in a subscription; ", limits.pages, " by default"),
              [&](std::int64_t count) { limits.pages = static_cast<std::size_t>(count); });
    add_whole(app, "--max-connections", 1, 1'000'000, concat(limits.connections, " by default"),
              [&](std::int64_t count) { limits.connections = static_cast<int>(count); });
    add_whole(app, "--max-backlog", 1, 1 << 20,
              concat("Unsent data at which a client is dropped; ", limits.backlog_bytes >> 10, " by default"),
              [&](std::int64_t size) { limits.backlog_bytes = static_cast<std::size_t>(size) << 10; })
        ->type_name("KB");
    for (CLI::Option* option : app.get_options()) {
        if (option->get_name().starts_with("--max-")) option->group("Limits");
    }
}

inline void add_serve_options(CLI::App& app, Arguments& arguments) {
    ServeArguments& serve = arguments.serve;
    app.add_option("WORLD", arguments.input, "A save (.esker), or a recipe, beside which a save is made")
        ->required();
    const auto take_address = [&serve](const std::string& text) {
        if (text.find("://") != text.npos)
            throw CLI::ValidationError{"--listen", "it takes HOST:PORT, without ws:// in front"};
        const bool only_port = !text.empty() && text.find_first_not_of("0123456789") == text.npos;
        const Result<net::Address> address =
            net::parse_host_and_port(only_port ? ":" + text : text, serve.server.port);
        if (!address) throw CLI::ValidationError{"--listen", address.error().message};
        if (!address->host.empty()) serve.server.address = address->host;
        serve.server.port = address->port;
    };
    app.add_option_function<std::string>("--listen", take_address,
                                         "127.0.0.1:7447 by default; port 0 takes a free one")
        ->type_name("HOST:PORT");
    app.add_option("--database", serve.database,
                   "Keep the world in PostgreSQL under WORLD's name, and copy it in if it is not there")
        ->type_name("URL")
        ->check([](const std::string& url) { return url.empty() ? "the URL is empty" : ""; });
    app.add_flag("--open", serve.open, "Let anybody edit, without a token");
    app.add_option("--origin", serve.server.origins, "A site whose pages may connect, or *; may be repeated")
        ->type_name("URL")
        ->allow_extra_args(false);
    const auto take_web = [&serve](const std::string& folder) {
        serve.web = true;
        serve.server.web.folder = folder;
    };
    app.add_option_function<std::string>("--web", take_web, "Host the web viewer, or this folder's pages")
        ->type_name("[FOLDER]")
        ->expected(0, 1);
    add_areas(app, "--protect", serve.server.authority.protected_areas, "An area that only admins may edit");
    add_areas(app, "--hot", serve.hot, "An area to generate at the start and keep in memory");
    add_limits(app, serve.server.authority.limits);
}

inline void add_token_options(CLI::App& app, TokenArguments& token) {
    app.add_option("--user", token.claims.user, "Whose edits they are")->type_name("NAME")->required();
    add_choice(app, "--role", token.claims.role, {"viewer", "builder", "admin"}, "What it allows")
        ->required();
    app.add_option("--world", token.claims.world, "The only world that it opens: its save's name")
        ->type_name("NAME")
        ->check([](const std::string& name) { return name.empty() ? "the name is empty" : ""; });
    const auto take_life = [&token](const std::string& text) {
        constexpr double unit_seconds[] = {1, 60, 3600, 86400};
        const std::size_t unit = text.empty() ? text.npos : std::string_view{"smhd"}.find(text.back());
        const auto count = parse_numbers(unit == text.npos ? text : text.substr(0, text.size() - 1), 1);
        const double seconds = count ? (*count)[0] * unit_seconds[unit == text.npos ? 0 : unit] : 0;
        if (seconds < 1 || seconds > 3650.0 * 86400)
            throw CLI::ValidationError{"--expires",
                                       concat(in_quotes(text), " is not a time from 1s to 3650d")};
        token.seconds = static_cast<std::int64_t>(seconds);
    };
    app.add_option_function<std::string>("--expires", take_life, "Such as 90s, 30m, 12h (the default) or 7d")
        ->type_name("TIME");
}

}  // namespace esker::cli
