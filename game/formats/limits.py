"""How large a level or a link may be: as large as any map, with a few limits of Skyslice's own."""

from skykit import Limit, MapLimits


class Limits(MapLimits):
    ITEM_TILES = Limit(50_000, "tiles other than roofs, girders, walls and water", "remove some")
    PLATFORMS = Limit(300, "platforms", "remove some")
    CROWD = Limit(2000, "solids, blocks and platforms in 8 by 8 tiles", "remove some")
    MEETINGS = Limit(
        20_000, "for the solids in 8 by 8 tiles times the robots near them", "remove some of either"
    )
    PIECES = Limit(250_000, "pieces of art", "use image layers for large areas")
    # A piece takes as much memory as 250 pixels, and the two limits together would pass 500 MB.
    ART = Limit(95_000_000, "pixels of art, a piece counting as 250", "shrink its images in Tiled")
    LINK_LENGTH = Limit(64_000, "characters", "send the level as a file")
    LINK_BYTES = Limit(4 * 2**20, "bytes (4 MB) unpacked", "send the level as a file")
