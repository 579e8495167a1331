@import com.veni.webhooks.portal.Visit
@import java.time.Instant
@param Visit v
@param long at
<time datetime="${Instant.ofEpochMilli(at).toString()}">${v.words.time(at)}</time>
