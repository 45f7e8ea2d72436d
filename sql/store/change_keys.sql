update staged set game_key = key_changes.new_key
from key_changes
where staged.game_key = key_changes.old_key;

update games set game_key = key_changes.new_key
from key_changes
where games.game_key = key_changes.old_key;
