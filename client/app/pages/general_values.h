#pragma once

#include "client/app/pages/pages.h"

// The values and actions that keep little or nothing of their own.
namespace tactus::client {

/// The program, its game, its licences and its reports.
void provide_about(Pages& pages);
/// Each change is put into effect and saved at once.
void provide_settings(Pages& pages);
/// The keys on the screen.
void provide_keys(Pages& pages);

/// If a shipped game crashed since the player was last told, says where the report is.
void tell_of_last_crash(Pages& pages);

} // namespace tactus::client
