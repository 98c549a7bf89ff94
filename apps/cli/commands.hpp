#pragma once

#include "session.hpp"

namespace esker::cli {

Status run_new(Session& session);
Status run_bake(Session& session);
Status run_info(Session& session);
Status run_recipe(Session& session);
Status run_query(Session& session);
Status run_hash(Session& session);
Status run_render(Session& session);
Status run_edit(Session& session);
Status run_convert(Session& session);
Status run_migrate(Session& session);
Status run_check(Session& session);
Status run_lua(Session& session);
Status run_serve(Session& session);
Status run_token(Session& session);

}  // namespace esker::cli
