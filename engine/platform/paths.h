// Paths and the names of files, by each system's rules.
#pragma once

#include <filesystem>
#include <string>

namespace tickscope {

/// From the root, with no `.` or `..` in it. It need not exist.
std::filesystem::path whole_path(const std::filesystem::path& path);
/// The same, with links followed, so that one file has one path.
std::filesystem::path real_path(const std::filesystem::path& path);
/// Sees through links and spellings. False if either is missing or cannot be examined.
bool same_file(const std::filesystem::path& a, const std::filesystem::path& b);
/// The last part of a path, also of one that ends in a slash or a dot.
std::string last_name_of(const std::filesystem::path& path);
/// With its dot, in lower case.
std::string extension_of(const std::filesystem::path& path);
/// What a user types to run the program at this path.
std::string program_name(const std::filesystem::path& path);
/// With a dash for each character that a name may not have.
std::string as_file_name(std::string text);

/// Of a file or a folder. A file that has the new name is replaced in one step. Throws FileError.
void rename_file(const std::filesystem::path& from, const std::filesystem::path& to);

}  // namespace tickscope
