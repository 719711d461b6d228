#include "runner/config/module_file.hpp"

#include "base/json.hpp"
#include "base/regex.hpp"
#include "base/text.hpp"
#include "runner/config/hcl.hpp"
#include "runner/system/files.hpp"

namespace squall::runner {

namespace {

bool leads_elsewhere(Text provider_setting) {
  return one_of(provider_setting, {"profile", "shared_credentials_file", "shared_credentials_files",
                                   "shared_config_files", "endpoints", "http_proxy", "https_proxy",
                                   "no_proxy", "custom_ca_bundle", "ec2_metadata_service_endpoint",
                                   "web_identity_token_file", "assume_role_with_web_identity"});
}

bool declares_resource(Text block) {
  return one_of(block, {"resource", "data", "ephemeral"});
}

std::string address_of(Text block, Text type, Text name) {
  return concat(block == "resource" ? "" : concat(block, "."), type, ".", name);
}

void note_constraint(const std::string& provider, Text constraint, ModuleFacts& facts) {
  if (!trim(constraint).empty()) facts.providers[provider].emplace(trim(constraint));
}

void note_resource(Text type, Text provider_argument, Text backend, ModuleFacts& facts) {
  const std::string_view provider =
      provider_argument.empty()
          ? type.substr(0, type.find('_'))
          : provider_argument.substr(0, provider_argument.find_first_of(".["));
  facts.providers[std::string(provider)];
  // A remote state's backend takes credentials, endpoints and proxies of its own.
  if (type == "terraform_remote_state" && backend != "local") {
    facts.unconfined.emplace_back("a terraform_remote_state data source");
  }
}

void note_module(Text source, ModuleFacts& facts) {
  facts.calls_modules = true;
  if (source.starts_with(".")) facts.local_modules.emplace(source);
}

class HclConfiner {
 public:
  HclConfiner(const std::string& source, ModuleFacts& facts) : text_(source), facts_(facts) {}

  std::string confine() {
    const HclOutline outline = outline_hcl(text_);
    for (const std::string& text : outline.strings) note_path(text, facts_);
    for (const HclItem& block : outline.items) {
      if (block.name == "terraform") confine_settings(block);
      if (one_of(block.name, {"moved", "removed"})) read_former(block);
      if (block.labels.empty()) continue;
      if (block.name == "run") confine_test_run(block);
      if (block.name == "mock_provider") facts_.providers[block.labels[0]];
      if (block.name == "provider") confine_provider(block);
      if (block.name == "variable") facts_.variables.insert(block.labels[0]);
      if (block.name == "module") {
        facts_.addresses.insert("module." + block.labels[0]);
        note_module(block.literal_of("source"), facts_);
      }
      if (declares_resource(block.name)) read_resource(block);
      if (block.name != "check") continue;
      for (const HclItem& item : block.body) {
        if (item.name == "data" && !item.labels.empty()) read_resource(item);
      }
    }
    return text_;
  }

 private:
  std::string_view text_of(const HclItem& item) const {
    return std::string_view(text_).substr(item.begin, item.end - item.begin);
  }

  void remove(const HclItem& item, const std::string& name) {
    facts_.removed.insert(name);
    blank_out(text_, item);
  }

  // Of an attribute such as `provider = aws.west`.
  std::string reference_in(const HclItem& block, Text attribute) const {
    for (const HclItem& item : block.body) {
      if (item.name != attribute || item.is_block) continue;
      const std::string_view value = trim(text_of(item).substr(text_of(item).find('=') + 1));
      return item.literal.value_or(std::string(value.substr(0, value.find_first_of(" \t#/"))));
    }
    return "";
  }

  void note_provisioners(const HclItem& block) {
    for (const HclItem& item : block.body) {
      if (item.name == "provisioner") facts_.has_provisioners = true;
    }
  }

  void read_resource(const HclItem& block) {
    facts_.addresses.insert(address_of(block.name, block.labels[0], block.labels.back()));
    note_provisioners(block);
    note_resource(block.labels[0], reference_in(block, "provider"), block.literal_of("backend"),
                  facts_);
  }

  void read_former(const HclItem& block) {
    facts_.addresses.insert(reference_in(block, "from"));
    note_provisioners(block);
  }

  void confine_test_run(const HclItem& block) {
    for (const HclItem& item : block.body) {
      if (item.name == "module") note_module(item.literal_of("source"), facts_);
      if (is_state_setting(item.name)) remove(item, item.name);
    }
  }

  void remove_constraint(const std::string& provider, const HclItem& item) {
    note_constraint(provider, item.literal.value_or(""), facts_);
    blank_out(text_, item);
  }

  void confine_settings(const HclItem& block) {
    for (const HclItem& item : block.body) {
      if (is_state_setting(item.name)) remove(item, item.name);
      if (item.name != "required_providers") continue;
      for (const HclItem& requirement : item.body) confine_requirement(requirement);
    }
  }

  void confine_requirement(const HclItem& requirement) {
    facts_.providers[requirement.name];
    if (requirement.literal) remove_constraint(requirement.name, requirement);
    for (const HclItem& member : requirement.body) {
      if (member.name == "version") remove_constraint(requirement.name, member);
      if (member.name == "source" && member.literal) {
        facts_.provider_sources[requirement.name] = *member.literal;
      }
    }
  }

  void confine_provider(const HclItem& block) {
    facts_.providers[block.labels[0]];
    for (const HclItem& item : block.body) {
      const bool is_dynamic = item.name == "dynamic" && !item.labels.empty();
      const std::string& name = is_dynamic ? item.labels[0] : item.name;
      if (name == "version") remove_constraint(block.labels[0], item);
      if (leads_elsewhere(name)) remove(item, name);
    }
  }

  std::string text_;
  ModuleFacts& facts_;
};

// In the JSON syntax, a list of objects may stand wherever an object does.
template <typename Edit>
void edit_objects(Value& value, const Edit& edit) {
  if (value.is_object()) edit(value);
  if (!value.is_list()) return;
  for (Value& item : value.edit_items()) edit_objects(item, edit);
}

// `edit` gives false to have the member dropped. Null members and their order are kept.
template <typename Edit>
void edit_members(Value& value, const Edit& edit) {
  edit_objects(value, [&](Value& members) {
    Value kept = object();
    for (Member member : members.members()) {
      if (member.key == "//" || edit(member.key, member.value))
        kept.append(member.key, member.value);
    }
    members = kept;
  });
}

class JsonConfiner {
 public:
  explicit JsonConfiner(ModuleFacts& facts) : facts_(facts) {}

  std::string confine(const std::string& source) {
    const std::optional<Value> original = try_parse_json(source);
    if (!original) {
      facts_.unconfined.emplace_back("a .tf.json file that squall cannot read");
      return source;
    }
    note_strings(*original);
    Value document = *original;
    edit_members(document, [&](const std::string& kind, Value& blocks) {
      edit_members(blocks, [&](const std::string& name, Value& body) {
        return confine_block(kind, name, body);
      });
      return true;
    });
    return document == *original ? source : to_pretty_json(document);
  }

 private:
  void note_strings(const Value& value) {
    if (value.is_string()) note_path(value, facts_);
    for (const Value& item : value) note_strings(item);
    for (const Member& member : value.members()) note_strings(member.value);
  }

  bool remove(const std::string& name) {
    facts_.removed.insert(name);
    return false;
  }

  bool confine_block(const std::string& kind, const std::string& name, Value& body) {
    if (kind == "variable") facts_.variables.insert(name);
    if (one_of(kind, {"moved", "removed"}) && name == "from") facts_.addresses.insert(body.str());
    if (kind == "removed" && name == "provisioner") facts_.has_provisioners = true;
    if (kind == "run" && body.has("module")) note_module(body["module"]["source"], facts_);
    if (kind == "module") {
      facts_.addresses.insert("module." + name);
      edit_objects(body, [&](Value& call) { note_module(call["source"], facts_); });
    }
    if (kind == "provider") {
      facts_.providers[name];
      edit_objects(body, [&](Value& block) { note_constraint(name, block["version"], facts_); });
      confine_provider(body);
    }
    if (declares_resource(kind)) {
      edit_members(body, [&](const std::string& label, Value& resources) {
        facts_.addresses.insert(address_of(kind, name, label));
        edit_objects(resources, [&](Value& resource) {
          if (resource.has("provisioner")) facts_.has_provisioners = true;
          note_resource(name, resource["provider"], resource["backend"], facts_);
        });
        return true;
      });
    }
    if (kind != "terraform") return true;
    if (name == "required_providers") confine_requirements(body);
    return !is_state_setting(name) || remove(name);
  }

  void confine_provider(Value& body) {
    edit_members(body, [&](const std::string& setting, Value& value) {
      if (setting == "dynamic") confine_provider(value);
      return leads_elsewhere(setting) ? remove(setting) : setting != "version";
    });
  }

  void confine_requirements(Value& body) {
    edit_members(body, [&](const std::string& name, Value& requirement) {
      facts_.providers[name];
      note_constraint(name, requirement["version"].value_or(requirement), facts_);
      if (!requirement.is_object()) return false;
      if (requirement.has("source")) facts_.provider_sources[name] = requirement["source"].str();
      requirement.erase("version");
      return true;
    });
  }

  ModuleFacts& facts_;
};

}  // namespace

bool is_configuration_file(Text name) {
  return !name.starts_with(".") && (name.ends_with(".tf") || name.ends_with(".tf.json") ||
                                    name.ends_with(".tofu") || name.ends_with(".tofu.json"));
}

bool is_test_file(Text name) {
  return matches(R"([^.].*\.(tf|tofu)test\.(hcl|json))", name);
}

bool is_automatic_variable_file(Text name) {
  return matches(R"((terraform|.*\.auto)\.tfvars(\.json)?)", name);
}

bool is_state_setting(Text name) {
  return one_of(name, {"backend", "cloud", "state_store", "encryption"});
}

std::string ModuleFacts::source_of(const std::string& local_name) const {
  const auto declared = provider_sources.find(local_name);
  const std::string source = declared == provider_sources.end() ? local_name : declared->second;
  return contains(source, "/") ? source : concat("hashicorp/", source);
}

void require_utf8(Text path, Text source) {
  if (source.starts_with("\xFF\xFE") || source.starts_with("\xFE\xFF") ||
      source.substr(0, 2).find('\0') != Text::npos) {
    throw SetupError(concat(path, " is saved as UTF-16, and Terraform reads only UTF-8"));
  }
}

void note_path(Text text, ModuleFacts& facts) {
  // What comes first is taken for a module's folder, as "${path.cwd}" or "${local.here}" may be.
  if (text.starts_with("${") && contains(text, "}/")) text.remove_prefix(text.find("}/") + 2);
  // Of "../policies/${var.name}.json", the folder.
  if (const std::size_t unknown = std::min(text.find("${"), text.find('%'));
      unknown != Text::npos) {
    text = text.substr(0, text.substr(0, unknown).rfind('/') + 1);
  }
  if (!text.starts_with("/") && contains(concat("/", text, "/"), "/../")) {
    facts.relative_paths.emplace(text);
  }
}

void note_paths_in(Text source, ModuleFacts& facts) {
  for (const std::string& text : outline_hcl(source).strings) note_path(text, facts);
}

std::string confine_file(Text name, const std::string& source, ModuleFacts& facts) {
  return name.ends_with(".json") ? JsonConfiner(facts).confine(source)
                                 : HclConfiner(source, facts).confine();
}

}  // namespace squall::runner
